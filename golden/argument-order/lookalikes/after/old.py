import tensorflow as tf


def stages(x, parts, axis, first, second, logits, labels, weights, biases):
    tf.concat([x, x], 1), tf.concat(parts, axis), tf.concat(first, second), tf.concat(parts, axis=0)
    tf.split(x, 2, 1), tf.split(x, 2), tf.split(x, [1, 2], axis)
    tf.nn.softmax_cross_entropy_with_logits(logits=logits, labels=labels)
    tf.nn.softmax_cross_entropy_with_logits_v2(labels, logits)
    tf.nn.weighted_cross_entropy_with_logits(logits, labels, 2.0)
    tf.nn.nce_loss(weights, biases, labels, x, 5, 100)
    if tf.__version__ < "1":
        return tf.concat(1, parts)
    return tf.placeholder(tf.float32)
