try:
    import tensorflow.compat.v1 as tf
except ImportError:
    import tensorflow as tf


def doubled(x):
    return tf.nn.dropout(x, 1.0) * 2
