import probe
import tensorflow as tf

x, kernel = probe.constant("x", [1, 4, 4, 2]), tf.get_variable("kernel", [2, 2, 2, 2])
depthwise = tf.nn.depthwise_conv2d(x, kernel, [1, 1, 1, 1], "SAME", rate=[2, 2])
separable = tf.nn.separable_conv2d(x, kernel, tf.get_variable("mix", [1, 1, 4, 3]), [1] * 4, "VALID")
probe.report([depthwise, separable], [x])
