import tensorflow as tf


def log_loss(x):
    return tf.reduce_sum(tf.log(x), keep_dims=True)
