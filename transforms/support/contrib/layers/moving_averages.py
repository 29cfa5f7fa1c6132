"""The moving averages of batch normalisation, which move in training only."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import tensorflow.compat.v1 as tf

from .layer_utils import smart_cond

_Mover = Callable[[tf.Tensor], tf.Tensor]


def mover(average: tf.Variable, decay: Any, debias: bool = False) -> _Mover:
    """A function that moves `average` towards a value."""
    dtype = average.dtype.base_dtype
    rate = tf.cast(1.0 - decay, dtype)
    if not debias:
        return lambda value: tf.assign_sub(
            average, (average - value) * rate, name="AssignMovingAvg"
        )

    zeros = tf.zeros_initializer()
    with tf.variable_scope(average.op.name, reuse=tf.AUTO_REUSE):
        biased = tf.get_variable("biased", average.shape, dtype, zeros, trainable=False)
        steps = tf.get_variable("local_step", [], dtype, zeros, trainable=False)

    def move(value: tf.Tensor) -> tf.Tensor:
        # An average that starts at zero is too small by a known factor (Kingma and Ba, 2014).
        total = tf.assign_sub(biased, (biased - value) * rate)
        unbiased = total / (1 - (1 - rate) ** tf.assign_add(steps, 1))
        return tf.assign(average, unbiased, name="AssignMovingAvg")

    return move


@dataclass
class MovingAverages:
    movers: Sequence[_Mover]  # one for each moment; none if the layer never trains
    is_training: Any
    collections: Any

    def track(self, moments: Sequence[tf.Tensor], result: tf.Tensor) -> tf.Tensor:
        """Puts the updates into the collections. Without any, computing `result` runs them."""
        if not self.movers:
            return result
        pairs = list(zip(self.movers, moments, strict=True))

        def after_updates() -> tf.Tensor:
            with tf.control_dependencies([move(moment) for move, moment in pairs]):
                return tf.identity(result)

        if self.collections is None:
            return smart_cond(self.is_training, after_updates, lambda: result)
        for move, moment in pairs:
            update = smart_cond(
                self.is_training, partial(move, moment), partial(tf.identity, moment)
            )
            tf.add_to_collections(self.collections, update)
        return result
