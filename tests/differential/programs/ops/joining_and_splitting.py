import probe
import tensorflow as tf

x = probe.constant("x", [2, 4])
joined = [tf.concat([x, x], 1), tf.concat(axis=0, values=[x, -x]), tf.stack([x, x], axis=-1)]
probe.report([joined, tf.split(x, 2, 1), tf.split(x, [1, 3], axis=1), tf.unstack(x)], [x])
