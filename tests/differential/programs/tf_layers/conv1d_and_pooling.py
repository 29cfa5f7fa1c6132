import probe
import tensorflow as tf

x = probe.constant("x", [2, 8, 2])
y = tf.layers.conv1d(x, 3, 2, dilation_rate=2, use_bias=False)
pooled = [tf.layers.max_pooling1d(y, 2, 2), tf.layers.average_pooling2d(y[..., None], 2, 1, "same")]
probe.report([tf.layers.flatten(each) for each in pooled], [x])
