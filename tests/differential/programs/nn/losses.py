import probe
import tensorflow as tf

guess, truth = probe.constant("guess", [3, 2], 0.1, 0.9), tf.constant([[0.0, 1.0], [1.0, 0.0], [0.0, 1.0]])
tf.losses.mean_squared_error(truth, guess, weights=[[1.0], [0.0], [2.0]])
tf.losses.softmax_cross_entropy(truth, guess, label_smoothing=0.1)
tf.losses.sparse_softmax_cross_entropy([1, 0, 1], guess, reduction=tf.losses.Reduction.SUM)
for loss in (tf.losses.huber_loss, tf.losses.log_loss, tf.losses.hinge_loss, tf.losses.absolute_difference):
    loss(truth, guess)
probe.report([tf.losses.get_losses(), tf.losses.get_total_loss()], [guess])
