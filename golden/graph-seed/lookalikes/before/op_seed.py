import tensorflow as tf

noise = tf.random_normal([2], seed=1)
