import tensorflow as tf

total = tf.add_n(tf.get_collection(tf.GraphKeys.REGULARIZATION_LOSSES))
update = tf.train.ExponentialMovingAverage(0.9).apply(tf.get_collection("losses") + [total])
