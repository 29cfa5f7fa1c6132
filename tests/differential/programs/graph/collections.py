import probe
import tensorflow as tf

with tf.variable_scope("generator"):
    weight = tf.get_variable("w", [2])
    tf.Variable(0, trainable=False, collections=[tf.GraphKeys.LOCAL_VARIABLES], name="seen")
tf.add_to_collection("losses", tf.nn.l2_loss(weight))
tf.add_to_collection("losses", tf.reduce_sum(weight))
print([v.name for v in tf.get_collection(tf.GraphKeys.VARIABLES, "gen") + tf.local_variables()])
probe.report(tf.add_n(tf.get_collection("losses")))
