import tensorflow as tf

tf.random.set_seed(1)
if tf.__version__ < "2":
    tf.enable_eager_execution()
try:
    log = tf.log
except AttributeError:
    log = tf.math.log
total = tf.reduce_sum(tf.compat.v1.random_uniform([2]), keepdims=True)
