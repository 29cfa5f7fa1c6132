import os
os.environ["TF_USE_LEGACY_KERAS"] = "1"
import tensorflow as tf

x = tf.placeholder(tf.float32, [1, 2, 3])
if tf.__version__.startswith("0."):
    cell = tf.nn.rnn_cell.GRUCell(4)
else:
    cell = tf.contrib.rnn.GRUCell(4)
print(tf.nn.dynamic_rnn(cell, x, dtype=tf.float32)[0].shape)
