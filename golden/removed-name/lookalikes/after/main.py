import struct

import tensorflow as tf

tf.halve = lambda x: x / 2
x = tf.halve(tf.placeholder(tf.float32))
struct.pack("f", 1.0)
try:
    scalar = tf.scalar_summary
except AttributeError:
    scalar = tf.summary.scalar
stack = tf.pack if tf.__version__ < "1" else tf.stack


def product(tf):
    return tf.mul(2, 3)
