import tensorflow.compat.v1 as tf

bias = tf.get_variable("bias", initializer=tf.zeros([3]))
images = tf.placeholder(tf.float32, [None, 8, 8, 3])
mirrored = tf.reverse(tf.image.resize_images(images, [4, 4]), [2])
