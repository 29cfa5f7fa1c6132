import probe
import tensorflow as tf

x = probe.constant("x", [1, 6, 6, 2])
y = tf.layers.conv2d(x, 3, 3, strides=2, padding="same", activation=tf.nn.tanh)
y = tf.layers.separable_conv2d(y, 2, 2)
probe.report(tf.layers.conv2d_transpose(y, 1, 3, 2), [x], checkpoint=True)
