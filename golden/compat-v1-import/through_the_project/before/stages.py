import tensorflow as tf


def halved(x):
    return tf.nn.dropout(x, 1.0) / 2
