import tensorflow as tf
from tf_legacy import lazy_losses

losses = lazy_losses.as_tensors(tf.get_collection(tf.GraphKeys.REGULARIZATION_LOSSES))
update = tf.train.ExponentialMovingAverage(0.9).apply(losses)
