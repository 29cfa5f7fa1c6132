import tensorflow as tf

noise = tf.placeholder(tf.float32, [None, 2, 2, 4])
images = tf.nn.conv2d_transpose(noise, tf.ones([3, 3, 1, 4]), [16, 4, 4, 1], [1, 2, 2, 1])
print(tf.reshape(images, images.shape).shape)
