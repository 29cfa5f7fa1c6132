import tensorflow as tf

slim = tf.contrib.slim

images = tf.placeholder(tf.float32, [None, 8, 8, 3])
features = slim.conv2d(images, 4, 3, weights_initializer=tf.contrib.layers.xavier_initializer())
cell = tf.contrib.rnn.GRUCell(16)
print([variable.op.name for variable in slim.get_model_variables()])
