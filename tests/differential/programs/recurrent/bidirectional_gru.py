import probe
import tensorflow as tf

x = probe.constant("x", [2, 4, 3])
forward, backward = tf.nn.rnn_cell.GRUCell(2), tf.nn.rnn_cell.GRUCell(2)
probe.report(tf.nn.bidirectional_dynamic_rnn(forward, backward, x, [3, 4], dtype=tf.float32), [x])
