import probe
import tensorflow as tf

x = probe.constant("x", [2, 3])
with tf.variable_scope("net", regularizer=tf.nn.l2_loss):
    y = tf.layers.dense(x, 2, kernel_regularizer=lambda w: tf.reduce_sum(tf.abs(w)))
probe.report([y, tf.losses.get_regularization_losses(), tf.losses.get_regularization_loss("net")])
