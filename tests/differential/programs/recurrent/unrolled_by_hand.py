import probe
import tensorflow as tf

x = probe.constant("x", [3, 2, 2])
cell = tf.nn.rnn_cell.LSTMCell(2)
state = tf.nn.rnn_cell.LSTMStateTuple(tf.zeros([2, 2]), tf.ones([2, 2]))
with tf.variable_scope("RNN"):
    for step in range(3):
        if step:
            tf.get_variable_scope().reuse_variables()
        output, state = cell(x[step], state)
probe.report([output, state.c], [x])
