import probe
import tensorflow as tf

x = probe.constant("x", [1, 5, 5, 2])
window = dict(ksize=[1, 2, 2, 1], strides=[1, 2, 2, 1], padding="SAME")
pooled = [tf.nn.max_pool(value=x, **window), tf.nn.avg_pool(x, **window), tf.nn.max_pool_with_argmax(x, **window)]
probe.report([pooled, tf.nn.pool(x, [3, 3], "AVG", "VALID")], [x])
