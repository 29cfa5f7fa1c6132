import tensorflow as tf


def mean(x):
    _, width = x.get_shape()
    return tf.reduce_sum(x, reduction_indices=1) / width.value
