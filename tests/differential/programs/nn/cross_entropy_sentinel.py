import probe
import tensorflow as tf

logits, labels = probe.constant("logits", [2, 3]), tf.constant([[0.0, 1.0, 0.0], [1.0, 0.0, 0.0]])
by_position = tf.nn.softmax_cross_entropy_with_logits(None, labels, logits)
by_keyword = tf.nn.sigmoid_cross_entropy_with_logits(_sentinel=None, labels=labels, logits=logits)
probe.report([by_position, by_keyword], [logits])
