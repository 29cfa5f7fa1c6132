import probe
import tensorflow as tf

losses = tf.contrib.losses
scores = probe.constant("scores", [3, 4])
targets = probe.constant("targets", [3, 4], 0.0, 1.0)
classes = tf.constant([0, 3, 1])
by_row = tf.constant([2.0, 0.0, 0.5])

outputs = [losses.hinge_loss(scores, tf.one_hot(classes, 4))]
for weights in (1.0, 0.0, by_row, by_row[:, None]):
    outputs += [
        losses.absolute_difference(scores, targets, weights),
        losses.mean_squared_error(scores, targets, weights),
        losses.log_loss(tf.sigmoid(scores), targets, weights),
        losses.cosine_distance(scores, targets, dim=1, weights=weights),
        losses.sigmoid_cross_entropy(scores, targets, weights, label_smoothing=0.2),
        losses.softmax_cross_entropy(scores, targets, weights, label_smoothing=0.1),
        losses.sparse_softmax_cross_entropy(scores, classes[:, None], weights),
    ]
outputs.append(losses.compute_weighted_loss(scores, tf.nn.relu(targets - 0.5)))
losses.add_loss(tf.constant(2.0))
print([loss.name for loss in losses.get_losses()[:7]])
probe.report([*outputs, losses.get_total_loss()], inputs=[scores, targets])
