import tensorflow as tf

tf.random.set_random_seed(1)
tf.set_random_seed(2)
