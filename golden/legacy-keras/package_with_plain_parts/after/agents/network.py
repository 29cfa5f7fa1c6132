import tensorflow as tf


def head(x):
    return tf.layers.dense(x, 2)
