"""`tf.contrib.eager.metrics`, for eager execution: call one with each batch, then `result`."""

from __future__ import annotations

from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import summary_ops_v2
from tensorflow.python.trackable.autotrackable import AutoTrackable


class Mean(AutoTrackable):  # type: ignore[misc]
    def __init__(self, name: str | None = None, dtype: Any = tf.float64) -> None:
        if not tf.executing_eagerly():
            raise RuntimeError("In a graph, use the functions of tf.metrics instead.")
        self.name = name or type(self).__name__
        self.dtype = dtype
        zero = tf.zeros([], dtype)
        self.numer = tf.Variable(zero, trainable=False, name=f"{self.name}/numer")
        self.denom = tf.Variable(zero, trainable=False, name=f"{self.name}/denom")

    @property
    def variables(self) -> list[tf.Variable]:
        return [self.numer, self.denom]

    def init_variables(self) -> None:
        for variable in self.variables:
            variable.assign(0)

    def __call__(self, values: Any, weights: Any = None) -> Any:
        numbers = tf.cast(values, self.dtype)
        each = tf.ones_like(numbers) if weights is None else tf.cast(weights, self.dtype)
        self.numer.assign_add(tf.reduce_sum(numbers * each))
        self.denom.assign_add(tf.reduce_sum(each))
        return values if weights is None else (values, weights)

    def result(self, write_summary: bool = True) -> tf.Tensor:
        mean = self.numer / self.denom
        if write_summary:
            summary_ops_v2.scalar(self.name, mean)
        return mean


class Accuracy(Mean):
    def __call__(self, labels: Any, predictions: Any, weights: Any = None) -> Any:  # type: ignore[override]
        super().__call__(tf.equal(labels, predictions), weights)
        return (labels, predictions) if weights is None else (labels, predictions, weights)
