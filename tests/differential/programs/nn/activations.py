import probe
import tensorflow as tf

x = probe.constant("x", [6], -3.0, 7.0)
functions = [tf.nn.relu, tf.nn.relu6, tf.nn.elu, tf.nn.selu, tf.nn.leaky_relu, tf.nn.softplus, tf.nn.softsign]
probe.report([function(x) for function in functions], [x])
