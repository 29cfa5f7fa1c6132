import probe
import tensorflow as tf

x = probe.constant("x", [2, 2, 2, 3])
mean, variance = tf.nn.moments(x, [0, 1, 2], keep_dims=True)
fused = tf.nn.fused_batch_norm(x, [1.0, 2.0, 0.5], [0.0, 0.1, 0.2])[0]
probe.report([tf.nn.batch_normalization(x, mean, variance, 0.1, 2.0, 1e-3), fused, tf.nn.lrn(x, 1)], [x])
