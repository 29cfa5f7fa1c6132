import tensorflow as tf


@tf.function
def step(x):
    return x * tf.compat.v1.to_float(2)
