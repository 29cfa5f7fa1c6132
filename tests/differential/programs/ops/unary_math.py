import probe
import tensorflow as tf

x = probe.constant("x", [4], 0.2, 0.9)
functions = [tf.log, tf.log1p, tf.exp, tf.sqrt, tf.rsqrt, tf.reciprocal, tf.erf, tf.lgamma, tf.acos]
probe.report([function(x) for function in functions], [x])
