import probe
import tensorflow as tf

x, labels = probe.constant("x", [2, 3]), tf.constant([[1], [4]], tf.int64)
weights, biases = tf.get_variable("weights", [6, 3]), tf.get_variable("biases", [6])
sampled = (tf.constant([0, 2, 5], tf.int64), tf.fill([2, 1], 0.3), tf.fill([3], 0.2))
losses = [tf.nn.nce_loss, tf.nn.sampled_softmax_loss]
probe.report([loss(weights, biases, labels, x, 3, 6, sampled_values=sampled) for loss in losses], [x])
