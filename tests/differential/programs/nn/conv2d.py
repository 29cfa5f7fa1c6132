import probe
import tensorflow as tf

x, kernel = probe.constant("x", [1, 5, 5, 2]), tf.get_variable("kernel", [3, 3, 2, 2])
same = tf.nn.conv2d(x, filter=kernel, strides=[1, 2, 2, 1], padding="SAME")
valid = tf.nn.conv2d(x, kernel, [1, 1, 1, 1], "VALID", True, "NHWC")
probe.report([tf.nn.bias_add(same, [0.1, 0.2]), valid, tf.nn.atrous_conv2d(x, kernel, 2, "SAME")], [x])
