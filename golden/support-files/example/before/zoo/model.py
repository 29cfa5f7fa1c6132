import tensorflow as tf


def flat(inputs):
    return tf.contrib.layers.flatten(inputs)
