import probe
import tensorflow as tf

n = tf.constant([0, 1, 200])
probe.report([tf.to_float(n), tf.to_double(n), tf.to_int64(n), tf.cast(n, "bool"), tf.saturate_cast(n, tf.int8)])
