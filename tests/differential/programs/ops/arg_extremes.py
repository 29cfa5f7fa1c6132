import probe
import tensorflow as tf

x = probe.constant("x", [3, 4])
probe.report([tf.argmax(x), tf.argmax(x, dimension=1), tf.arg_min(x, 0), tf.nn.top_k(x, 2)], [x])
