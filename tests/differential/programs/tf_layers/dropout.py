import probe
import tensorflow as tf

x = tf.ones([500])
dropped = tf.layers.dropout(x, 0.2, training=True)
probe.report([tf.reduce_max(dropped), tf.layers.dropout(x, 0.2), tf.reduce_max(tf.nn.dropout(x, 0.2))])
