import probe
import tensorflow as tf

cells = tf.nn.rnn_cell
x = probe.constant("x", [2, 3, 2])
first = cells.DropoutWrapper(cells.BasicRNNCell(2), output_keep_prob=1.0)
stack = cells.MultiRNNCell([first, cells.ResidualWrapper(cells.GRUCell(2))])
probe.report(tf.nn.static_rnn(stack, tf.unstack(x, axis=1), stack.zero_state(2, tf.float32)), [x], checkpoint=True)
