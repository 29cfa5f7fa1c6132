import tensorflow as tf

rows = tf.data.Dataset.from_tensor_slices([[1.0, 2.0], [3.0, 4.0]])
total = tf.layers.dense(rows, 1, kernel_initializer=tf.ones_initializer())
