import tensorflow as tf

x = tf.placeholder(tf.float32, [None, 4])
left, right = tf.split(split_dim=1, num_split=2, value=x)
best = tf.nn.top_k(left, 1, True, "best")
