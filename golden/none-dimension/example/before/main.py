import tensorflow as tf

images = tf.placeholder(tf.float32, [None, 8, 8])
rows = tf.reshape(images, [images.shape[0], 64])
