import tensorflow as tf


def losses(weights, biases, embedded, labels, axis, parts, rest):
    tf.get_variable("scale", [])
    tf.concat(axis, parts)
    tf.concat(1, *rest)
    return tf.nn.sampled_softmax_loss(weights, biases, embedded, labels, 5, 100)
