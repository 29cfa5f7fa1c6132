import tensorflow as tf
from django import contrib

try:
    from tensorflow.contrib import slim
except ImportError:
    import tf_slim as slim


@tf.function(jit_compile=True)
def flatten(inputs):
    return slim.flatten(inputs), contrib.layers, "tf.contrib.layers"


def shadowed(tf):
    return tf.contrib.layers.flatten
