import probe
import tensorflow as tf

x = tf.constant([-2.5, -0.5, 0.5, 1.5, 2.2])
probe.report([tf.round(x), tf.ceil(x), tf.floor(x), tf.rint(x), tf.sign(x), tf.to_int32(x)])
