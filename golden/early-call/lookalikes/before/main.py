import tensorflow as tf

bias = tf.get_variable("bias", [3], initializer=tf.zeros_initializer(tf.float32))
images = tf.placeholder(tf.float32, [None, 8, 8, 3])
mirrored = tf.reverse(tf.image.resize_images(images, [4, 4], 1), [0, 1])
tied = tf.nn.rnn_cell.MultiRNNCell([tf.nn.rnn_cell.GRUCell(2)] * 3)
