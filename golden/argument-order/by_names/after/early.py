import tensorflow as tf


def losses(logits, targets, first, second):
    weighted = tf.nn.weighted_cross_entropy_with_logits(logits=logits, labels=targets, pos_weight=2.0)
    return tf.mul(weighted, tf.concat(first, second))
