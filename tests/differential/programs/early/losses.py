# interpreter: TFCODEMOD_TF012_PYTHON
import tensorflow as tf
from arrays import fixed, show

logits = tf.constant(fixed("logits", [2, 3]))
targets = tf.nn.softmax(tf.constant(fixed("targets", [2, 3])))
losses = [
    tf.nn.softmax_cross_entropy_with_logits(logits, targets),
    tf.nn.sparse_softmax_cross_entropy_with_logits(logits, [0, 2]),
    tf.nn.sigmoid_cross_entropy_with_logits(logits, targets, name="sigmoid"),
    tf.nn.sigmoid_cross_entropy_with_logits(logits, targets=targets),
    tf.nn.weighted_cross_entropy_with_logits(logits, targets, 2.0),
    tf.nn.log_poisson_loss(logits, targets),
]
total = tf.reduce_sum(tf.pack([tf.reduce_sum(loss) for loss in losses]))
show("losses", tf.Session().run(losses + tf.gradients(total, logits)))
