"""Cross-entropy over padded sequences."""

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf


def sequence_loss(
    logits: tf.Tensor,
    targets: Any,
    weights: Any,
    average_across_timesteps: bool = True,
    average_across_batch: bool = True,
    sum_over_timesteps: bool = False,
    sum_over_batch: bool = False,
    softmax_loss_function: Callable[..., tf.Tensor] | None = None,
    name: str | None = None,
) -> tf.Tensor:
    """The weighted loss of [batch, time, classes] logits, reduced over the chosen axes.

    An "average" divides by the sum of the weights, a "sum" by the number that are not zero.
    Where one axis is averaged, a sum over the other has no effect.
    """
    averaged = _axes(average_across_batch, average_across_timesteps)
    summed = _axes(sum_over_batch, sum_over_timesteps)
    if set(averaged) & set(summed):
        raise ValueError("An axis cannot be both averaged across and summed over")
    loss_of = softmax_loss_function or tf.nn.sparse_softmax_cross_entropy_with_logits
    with tf.name_scope(name, "sequence_loss", [logits, targets, weights]):
        shape = tf.shape(logits)
        losses = loss_of(
            labels=tf.reshape(targets, [-1]), logits=tf.reshape(logits, [-1, shape[2]])
        )
        weights = tf.reshape(tf.convert_to_tensor(weights, losses.dtype), shape[:2])
        losses = tf.reshape(losses, shape[:2]) * weights
        if averaged:
            return tf.div_no_nan(tf.reduce_sum(losses, averaged), tf.reduce_sum(weights, averaged))
        if summed:
            count = tf.count_nonzero(weights, summed, dtype=losses.dtype)
            return tf.div_no_nan(tf.reduce_sum(losses, summed), count)
        return losses


def _axes(batch: bool, time: bool) -> list[int]:
    return [axis for axis, chosen in enumerate((batch, time)) if chosen]
