"""Penalties on weights. A regulariser of scale 0 returns None, which adds no loss."""

from __future__ import annotations

import numbers
from collections.abc import Callable, Iterable, Sequence

import tensorflow.compat.v1 as tf

_Regularizer = Callable[..., "tf.Tensor | None"]


def _scaled(
    norm: Callable[[tf.Tensor], tf.Tensor], scale: tf.Tensor, scope: str | None, default_name: str
) -> _Regularizer:
    is_number = isinstance(scale, numbers.Real)
    if is_number and scale < 0:
        raise ValueError(f"The scale of a regularizer cannot be negative: {scale}")

    def penalty(weights: tf.Tensor, name: str | None = None) -> tf.Tensor | None:
        if is_number and scale == 0:
            return None
        with tf.name_scope(scope, default_name, [weights]) as op_name:
            factor = tf.convert_to_tensor(scale, weights.dtype.base_dtype, name="scale")
            return tf.multiply(factor, norm(weights), name=op_name)

    return penalty


def l1_regularizer(scale: tf.Tensor, scope: str | None = None) -> _Regularizer:
    """`scale * sum(abs(weights))`."""
    return _scaled(lambda weights: tf.reduce_sum(tf.abs(weights)), scale, scope, "l1_regularizer")


def l2_regularizer(scale: tf.Tensor, scope: str | None = None) -> _Regularizer:
    """`scale * sum(weights ** 2) / 2`: half of what Keras's `l2` gives."""
    return _scaled(tf.nn.l2_loss, scale, scope, "l2_regularizer")


def l1_l2_regularizer(
    scale_l1: tf.Tensor = 1.0, scale_l2: tf.Tensor = 1.0, scope: str | None = None
) -> _Regularizer:
    parts = [l1_regularizer(scale_l1), l2_regularizer(scale_l2)]
    return _summed(parts, scope or "l1_l2_regularizer")


def sum_regularizer(
    regularizer_list: Iterable[_Regularizer | None], scope: str | None = None
) -> _Regularizer | None:
    parts = [part for part in regularizer_list if part is not None]
    return _summed(parts, scope) if parts else None


def _summed(parts: list[_Regularizer], scope: str | None) -> _Regularizer:
    def penalty(weights: tf.Tensor) -> tf.Tensor | None:
        with tf.name_scope(scope, "sum_regularizer", [weights]) as name:
            terms = [term for part in parts if (term := part(weights)) is not None]
            return tf.add_n(terms, name=name) if terms else None

    return penalty


def apply_regularization(
    regularizer: _Regularizer, weights_list: Sequence[tf.Tensor] | None = None
) -> tf.Tensor:
    """Sums the penalties of the weights, and adds the sum to the regularisation losses."""
    weights_list = weights_list or tf.get_collection(tf.GraphKeys.WEIGHTS)
    if not weights_list:
        raise ValueError("The penalty was given no weights, and the graph lists none")
    with tf.name_scope("get_regularization_penalty", values=weights_list) as name:
        terms = [regularizer(weights) for weights in weights_list]
        total = tf.add_n([tf.constant(0.0) if term is None else term for term in terms], name=name)
    tf.add_to_collection(tf.GraphKeys.REGULARIZATION_LOSSES, total)
    return total
