import tensorflow as tf


def widened(x):
    return tf.nn.dropout(x, 1.0) * x.shape[1].value
