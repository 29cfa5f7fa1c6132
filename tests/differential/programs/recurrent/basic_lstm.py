import probe
import tensorflow as tf

x = probe.constant("x", [2, 4, 3])
cell = tf.nn.rnn_cell.BasicLSTMCell(2, forget_bias=0.5)
probe.report(tf.nn.dynamic_rnn(cell, x, [4, 2], dtype=tf.float32), [x], checkpoint=True)
