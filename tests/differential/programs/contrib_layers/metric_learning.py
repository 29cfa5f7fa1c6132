import probe
import tensorflow as tf

losses = tf.contrib.losses.metric_learning
anchors, positives = probe.constant("anchors", [7, 3]), probe.constant("positives", [7, 3])
labels = tf.constant([0, 1, 0, 2, 1, 0, 3])
for loss in [
    losses.contrastive_loss(labels % 2, anchors, positives, margin=1.5),
    losses.triplet_semihard_loss(labels, anchors, margin=0.7),
    losses.npairs_loss(labels, anchors, positives, reg_lambda=0.1),
    losses.lifted_struct_loss(labels, anchors),
]:
    probe.report(loss, inputs=[anchors, positives])
