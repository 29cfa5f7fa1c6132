import tensorflow as tf

tf.random.set_seed(1)
a = b = tf.ones([1, 2])
tf.nn.softmax_cross_entropy_with_logits(a, b)
