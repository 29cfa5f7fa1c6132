import tensorflow as tf

images = tf.placeholder(tf.float32, [None, 784])
