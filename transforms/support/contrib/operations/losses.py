"""Losses that take the predictions first; `tf.losses` takes the labels first.

Each is the weighted sum over the number of elements whose weight is not zero, and is added to the
collection of losses. Weights apply to the leading axes.
"""

from __future__ import annotations

from typing import Any

import tensorflow.compat.v1 as tf

from ..framework.arg_scope import add_arg_scope


@add_arg_scope
def add_loss(loss: tf.Tensor, loss_collection: str | None = tf.GraphKeys.LOSSES) -> None:
    tf.losses.add_loss(loss, loss_collection)


def get_total_loss(add_regularization_losses: bool = True, name: str = "total_loss") -> tf.Tensor:
    return tf.losses.get_total_loss(add_regularization_losses, name)


def _spread(weights: Any, like: tf.Tensor) -> tf.Tensor:
    """One weight for each element of `like`."""
    weights = tf.cast(weights, tf.float32)
    if weights.shape.rank is None or like.shape.rank is None:
        raise ValueError("The ranks of the losses and of the weights must be known")
    if weights.shape.rank > 1 and weights.shape.as_list()[-1] == 1:
        weights = tf.squeeze(weights, [-1])
    trailing = (tf.newaxis,) * (like.shape.rank - weights.shape.rank)
    return weights[(..., *trailing)] * tf.ones_like(like, tf.float32)


def compute_weighted_loss(
    losses: tf.Tensor, weights: Any = 1.0, scope: str | None = None
) -> tf.Tensor:
    with tf.name_scope(scope, "weighted_loss", [losses, weights]):
        losses = tf.convert_to_tensor(losses)
        weights = _spread(weights, losses)
        total = tf.reduce_sum(tf.cast(losses, tf.float32) * weights)
        mean = tf.div_no_nan(total, tf.count_nonzero(weights, dtype=tf.float32), name="value")
        loss = tf.cast(mean, losses.dtype)
        add_loss(loss)
        return loss


def _as_floats(predictions: tf.Tensor, labels: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
    predictions, labels = tf.cast(predictions, tf.float32), tf.cast(labels, tf.float32)
    predictions.shape.assert_is_compatible_with(labels.shape)
    return predictions, labels


def absolute_difference(
    predictions: tf.Tensor, labels: tf.Tensor, weights: Any = 1.0, scope: str | None = None
) -> tf.Tensor:
    with tf.name_scope(scope, "absolute_difference") as name:
        errors = tf.subtract(*_as_floats(predictions, labels))
        return compute_weighted_loss(tf.abs(errors), weights, name)


def mean_squared_error(
    predictions: tf.Tensor, labels: tf.Tensor, weights: Any = 1.0, scope: str | None = None
) -> tf.Tensor:
    with tf.name_scope(scope, "mean_squared_error") as name:
        errors = tf.squared_difference(*_as_floats(predictions, labels))
        return compute_weighted_loss(errors, weights, name)


def log_loss(
    predictions: tf.Tensor,
    labels: tf.Tensor,
    weights: Any = 1.0,
    epsilon: float = 1e-7,
    scope: str | None = None,
) -> tf.Tensor:
    with tf.name_scope(scope, "log_loss") as name:
        chance, truth = _as_floats(predictions, labels)
        likelihood = truth * tf.log(chance + epsilon) + (1 - truth) * tf.log(1 - chance + epsilon)
        return compute_weighted_loss(-likelihood, weights, name)


def cosine_distance(
    predictions: tf.Tensor,
    labels: tf.Tensor,
    axis: int | None = None,
    weights: Any = 1.0,
    scope: str | None = None,
    dim: int | None = None,
) -> tf.Tensor:
    """For vectors of length 1 along `axis`, whose older name is `dim`."""
    if (axis is None) == (dim is None):
        raise ValueError("Give either axis or dim")
    with tf.name_scope(scope, "cosine_distance_loss") as name:
        products = tf.multiply(*_as_floats(predictions, labels))
        cosines = tf.reduce_sum(products, dim if axis is None else axis)
        return compute_weighted_loss(1 - cosines, weights, name)


def hinge_loss(logits: tf.Tensor, labels: tf.Tensor, scope: str | None = None) -> tf.Tensor:
    """The loss of each element: not summed, and not collected."""
    with tf.name_scope(scope, "hinge_loss"):
        logits, labels = _as_floats(logits, labels)
        return tf.nn.relu(1 - (2 * labels - 1) * logits)


def sigmoid_cross_entropy(
    logits: tf.Tensor,
    multi_class_labels: tf.Tensor,
    weights: Any = 1.0,
    label_smoothing: float = 0,
    scope: str | None = None,
) -> tf.Tensor:
    with tf.name_scope(scope, "sigmoid_cross_entropy_loss") as name:
        labels = tf.cast(multi_class_labels, logits.dtype)
        labels = labels * (1 - label_smoothing) + label_smoothing / 2
        losses = tf.nn.sigmoid_cross_entropy_with_logits(labels=labels, logits=logits)
        return compute_weighted_loss(losses, weights, name)


def softmax_cross_entropy(
    logits: tf.Tensor,
    onehot_labels: tf.Tensor,
    weights: Any = 1.0,
    label_smoothing: float = 0,
    scope: str | None = None,
) -> tf.Tensor:
    with tf.name_scope(scope, "softmax_cross_entropy_loss") as name:
        labels = tf.stop_gradient(tf.cast(onehot_labels, logits.dtype))
        if label_smoothing > 0:
            classes = tf.cast(tf.shape(labels)[1], logits.dtype)
            labels = labels * (1 - label_smoothing) + label_smoothing / classes
        losses = tf.nn.softmax_cross_entropy_with_logits_v2(labels, logits)
        return compute_weighted_loss(losses, weights, name)


def sparse_softmax_cross_entropy(
    logits: tf.Tensor, labels: tf.Tensor, weights: Any = 1.0, scope: str | None = None
) -> tf.Tensor:
    with tf.name_scope(scope, "sparse_softmax_cross_entropy_loss") as name:
        labels = tf.reshape(labels, [tf.shape(labels)[0]])
        losses = tf.nn.sparse_softmax_cross_entropy_with_logits(labels=labels, logits=logits)
        return compute_weighted_loss(losses, weights, name)
