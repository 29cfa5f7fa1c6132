import tensorflow as tf

x = tf.placeholder(tf.float32, [None, 4])
left, right = tf.split(axis=1, num_or_size_splits=2, value=x)
best = tf.nn.top_k(left, 1, True, name="best")
