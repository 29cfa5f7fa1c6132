import tensorflow as tf

tf.set_random_seed(1)
noise = tf.random_normal([2])
