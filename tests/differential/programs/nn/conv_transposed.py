import probe
import tensorflow as tf

x, kernel = probe.constant("x", [1, 2, 2, 3]), tf.get_variable("kernel", [3, 3, 2, 3])
probe.report(tf.nn.conv2d_transpose(x, kernel, output_shape=[1, 4, 4, 2], strides=[1, 2, 2, 1]), [x])
