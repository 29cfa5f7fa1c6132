import probe
import tensorflow as tf

@tf.RegisterGradient("Halved")
def halved(op, gradient):
    return gradient / 2


@tf.custom_gradient
def reversed_gradient(x):
    return tf.identity(x), lambda gradient: -gradient


x = probe.constant("x", [3])
with tf.get_default_graph().gradient_override_map({"Relu": "Halved"}):
    y = tf.nn.relu(x)
probe.report([y, reversed_gradient(x)], [x])
