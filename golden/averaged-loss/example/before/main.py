import tensorflow as tf

losses = tf.get_collection(tf.GraphKeys.REGULARIZATION_LOSSES)
update = tf.train.ExponentialMovingAverage(0.9).apply(losses)
