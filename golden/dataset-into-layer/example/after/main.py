import tensorflow.compat.v1 as tf

rows = tf.data.Dataset.from_tensor_slices([[1.0, 2.0], [3.0, 4.0]])
total = tf.layers.dense(tf.data.make_one_shot_iterator(rows.batch(1)).get_next(), 1, kernel_initializer=tf.ones_initializer())
