import tensorflow.compat.v1 as tf
from tensorflow.python.ops import rnn_cell

x = tf.placeholder_with_default([[0.0, 0.0]], [1, 2])
left, right = tf.split(axis=1, num_or_size_splits=2, value=x)
loss = tf.nn.softmax_cross_entropy_with_logits(logits=tf.concat(axis=1, values=[right, left]), labels=[[0.0, 1.0]])
bias = tf.zeros_initializer([2])
cell = rnn_cell.GRUCell(2, input_size=2)
print("%.4f" % tf.Session().run(loss + bias)[0])
