import probe
import tensorflow as tf

x = probe.constant("x", [1, 4, 4, 2])
y = tf.layers.conv2d(x, x.shape[-1] * 2, 1)
y = tf.layers.average_pooling2d(y, y.shape[1:3], 1)
probe.report(tf.layers.dense(y, x.get_shape()[-1]), [x])
