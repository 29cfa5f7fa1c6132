import probe
import tensorflow as tf

x = probe.constant("x", [3, 2, 3])
cell = tf.nn.rnn_cell.LSTMCell(4, use_peepholes=True, num_proj=2, cell_clip=0.3)
probe.report(tf.nn.dynamic_rnn(cell, x, dtype=tf.float32, time_major=True), [x], checkpoint=True)
