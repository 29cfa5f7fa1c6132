import tensorflow.compat.v1 as tf

images = tf.placeholder(tf.float32, [None, 784])
