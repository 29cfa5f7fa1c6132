"""The `ps_strategy` of `tf.contrib.training` that spreads variables by their size."""

from __future__ import annotations

from collections.abc import Callable

import tensorflow.compat.v1 as tf


class GreedyLoadBalancingStrategy:
    """Gives each operation to the task that has the least load so far."""

    def __init__(self, num_tasks: int, load_fn: Callable[[tf.Operation], float]) -> None:
        self._loads = [0.0] * num_tasks
        self._load_fn = load_fn

    def __call__(self, op: tf.Operation) -> int:
        task = self._loads.index(min(self._loads))
        self._loads[task] += self._load_fn(op)
        return task


def byte_size_load_fn(op: tf.Operation) -> int:
    (output,) = op.outputs
    shape = output.shape if output.shape.is_fully_defined() else op.get_attr("shape")
    return int(tf.TensorShape(shape).num_elements() * output.dtype.size)
