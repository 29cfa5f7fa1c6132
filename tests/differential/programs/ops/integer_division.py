import probe
import tensorflow as tf

n = tf.constant([7, -7, 3])
probe.report([n / 2, n // 2, tf.div(n, 2), tf.mod(n, -3), tf.truediv(n, 2), tf.floordiv(n, 2)])
