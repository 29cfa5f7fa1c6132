import probe
import tensorflow as tf

x = probe.constant("x", [4, 2])
probe.report(tf.layers.batch_normalization(x, training=True, trainable=False), [x])
