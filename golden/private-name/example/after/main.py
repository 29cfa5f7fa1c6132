import tensorflow.compat.v1 as tf

x = tf.placeholder(tf.float32)
y = tf.cond(x > 0, lambda: x, lambda: -x)
