import probe
import tensorflow as tf

with tf.variable_scope("outer") as outer, tf.name_scope("ops"):
    first, plain = tf.get_variable("w", [1]), tf.Variable([1.0])
    with tf.variable_scope(None, "block"), tf.variable_scope(None, "block"):
        total = tf.get_variable("w", [1]) + plain
with tf.variable_scope(outer, reuse=tf.AUTO_REUSE):
    print(tf.get_variable("w") is first, total.name, tf.get_variable_scope().name)
probe.report(total)
