import probe
import tensorflow as tf

logits, labels = probe.constant("logits", [2, 3]), tf.nn.softmax(probe.constant("labels", [2, 3]))
probe.report(
    [
        tf.nn.softmax_cross_entropy_with_logits(logits=logits, labels=labels),
        tf.nn.sparse_softmax_cross_entropy_with_logits(logits=logits, labels=[2, 0]),
        tf.nn.sigmoid_cross_entropy_with_logits(logits=logits, labels=labels),
        tf.nn.weighted_cross_entropy_with_logits(targets=labels, logits=logits, pos_weight=2.0),
    ],
    [logits, labels],
)
