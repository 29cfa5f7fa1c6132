import probe
import tensorflow as tf

x = probe.constant("x", [2, 3, 2])
probe.report([tf.nn.softmax(x, dim=1), tf.nn.log_softmax(x), tf.nn.l2_normalize(x, dim=2)], [x])
