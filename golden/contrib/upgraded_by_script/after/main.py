import tensorflow as tf
from tf_legacy import contrib_layers

inputs = tf.compat.v1.placeholder(tf.float32, [None, 2, 3])
print(contrib_layers.flatten(inputs).shape, tf.compat.v1.nn.rnn_cell.GRUCell(3).state_size)
