import probe
import tensorflow as tf

x = probe.constant("x", [3, 4])
scores = tf.nn.xw_plus_b(x, tf.get_variable("w", [4, 3]), tf.get_variable("b", [3]))
probe.report([tf.nn.in_top_k(scores, [0, 1, 2], 2), tf.nn.l2_loss(scores), tf.nn.zero_fraction(tf.nn.relu(x))], [x])
