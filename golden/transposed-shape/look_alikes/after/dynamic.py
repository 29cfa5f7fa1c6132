import tensorflow as tf

noise = tf.placeholder(tf.float32, [None, 2, 2, 4])
sizes = tf.shape(noise)
doubled = tf.stack([sizes[0], 4, 4, 1])
tf.nn.conv2d_transpose(noise, tf.ones([3, 3, 1, 4]), doubled, [1, 2, 2, 1])
tf.nn.conv2d_transpose(noise, tf.ones([3, 3, 1, 4]), output_shape=[sizes[0], 2, 2, 1], strides=1)
tf.layers.conv2d_transpose(noise, 1, 3)
