import probe
import tensorflow as tf

weights = tf.get_variable("weights", [3], regularizer=tf.nn.l2_loss)
losses = tf.get_collection(tf.GraphKeys.REGULARIZATION_LOSSES)
watched = losses + [tf.reduce_sum(weights, name="total")]
averages = tf.train.ExponentialMovingAverage(0.9)
with tf.control_dependencies([averages.apply(watched)]):
    averaged = [averages.average(loss).read_value() for loss in watched]
probe.report(averaged, gradients=False)
