import tensorflow.compat.v1 as tf
from tf_legacy import contrib_layers

from tf_legacy import slim

images = tf.placeholder(tf.float32, [None, 8, 8, 3])
features = slim.conv2d(images, 4, 3, weights_initializer=contrib_layers.xavier_initializer())
cell = tf.nn.rnn_cell.GRUCell(16)
print([variable.op.name for variable in slim.get_model_variables()])
