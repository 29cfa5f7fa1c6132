import probe
import tensorflow as tf

x, y = probe.constant("x", [2, 2]), probe.constant("y", [2, 2])
probe.report([tf.where([True, False], x, y), tf.where(x > 0, x, y), tf.where(x > 0)], [x, y])
