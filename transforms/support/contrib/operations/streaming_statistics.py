"""The metrics of `tf.contrib.metrics` that `tf.metrics` lacks. Each returns (value, update)."""

from __future__ import annotations

from typing import Any

import tensorflow.compat.v1 as tf

_Metric = tuple[tf.Tensor, Any]
_EPSILON = 1e-7


def _state(name: str, initial: Any, **options: Any) -> tf.Variable:
    collections = [tf.GraphKeys.LOCAL_VARIABLES, tf.GraphKeys.METRIC_VARIABLES]
    return tf.Variable(initial, trainable=False, collections=collections, name=name, **options)


def streaming_covariance(
    predictions: Any, labels: Any, weights: Any = None, *, name: str | None = None
) -> _Metric:
    """The unbiased sample covariance, by merging each batch's co-moment into the total."""
    with tf.variable_scope(name, "covariance"):
        names = "count", "mean_prediction", "mean_label", "comoment"
        state = count, mean_x, mean_y, comoment = [_state(name, 0.0) for name in names]
        x = tf.reshape(tf.cast(predictions, tf.float32), [-1])
        y = tf.reshape(tf.cast(labels, tf.float32), [-1])
        each = tf.ones_like(labels, tf.float32)
        each = tf.reshape(each if weights is None else each * tf.cast(weights, tf.float32), [-1])

        added = tf.reduce_sum(each)
        batch_x = tf.div_no_nan(tf.reduce_sum(each * x), added)
        batch_y = tf.div_no_nan(tf.reduce_sum(each * y), added)
        share = tf.div_no_nan(added, count + added)
        within = tf.reduce_sum(each * (x - batch_x) * (y - batch_y))
        between = (batch_x - mean_x) * (batch_y - mean_y) * count * share
        steps = added, (batch_x - mean_x) * share, (batch_y - mean_y) * share, within + between
        with tf.control_dependencies(steps):
            new_count, *_, new_comoment = tf.tuple(list(map(tf.assign_add, state, steps)))

        def unbiased(comoment: Any, count: Any) -> tf.Tensor:
            return tf.where(count > 1, comoment / (count - 1), float("nan"))

        return unbiased(comoment, count), unbiased(new_comoment, new_count)


def streaming_pearson_correlation(
    predictions: Any, labels: Any, weights: Any = None, *, name: str | None = None
) -> _Metric:
    with tf.variable_scope(name, "pearson_r"):
        both = streaming_covariance(predictions, labels, weights, name="covariance")
        x = streaming_covariance(predictions, predictions, weights, name="variance_predictions")
        y = streaming_covariance(labels, labels, weights, name="variance_labels")
        value, update = (both[i] / (tf.sqrt(x[i]) * tf.sqrt(y[i])) for i in range(2))
        return value, update


def streaming_concat(
    values: Any, axis: int = 0, max_size: int | None = None, *, name: str | None = None
) -> _Metric:
    """All batches joined along `axis`. The update gives the length so far."""
    with tf.variable_scope(name, "streaming_concat"):
        values = tf.convert_to_tensor(values)
        shape = values.shape.as_list()
        shape[axis] = 0
        empty = tf.zeros(shape, values.dtype)
        shape[axis] = None
        array = _state("array", empty, shape=shape, use_resource=True)
        size = _state("size", 0)
        joined = tf.concat([array, values], axis)
        if max_size is not None:
            joined = joined[(slice(None),) * (axis % len(shape)) + (slice(max_size),)]
        return array.read_value(), tf.assign(size, tf.shape(array.assign(joined))[axis])


def f1_score(
    labels: Any,
    predictions: Any,
    weights: Any = None,
    num_thresholds: int = 200,
    *,
    name: str | None = None,
) -> _Metric:
    """The best F1 score over evenly spaced thresholds."""
    inner = [index / (num_thresholds - 1) for index in range(1, num_thresholds - 1)]
    with tf.variable_scope(name, "f1"):
        scores = tf.reshape(tf.cast(predictions, tf.float32), [-1, 1])
        each = tf.ones_like(predictions, tf.float32)
        if weights is not None:
            each *= _aligned(tf.cast(weights, tf.float32), each)
        each = tf.reshape(each, [-1, 1])
        real = tf.reshape(tf.cast(labels, tf.bool), [-1, 1])
        guessed = scores > [-_EPSILON, *inner, 1 + _EPSILON]
        cases = {
            "true_positives": real & guessed,
            "false_negatives": real & ~guessed,
            "false_positives": ~real & guessed,
        }
        counts = [_state(case, tf.zeros([num_thresholds])) for case in cases]
        steps = [tf.reduce_sum(each * tf.cast(case, tf.float32), 0) for case in cases.values()]
        return _best_f1(*counts), _best_f1(*map(tf.assign_add, counts, steps))


def _aligned(weights: tf.Tensor, values: tf.Tensor) -> tf.Tensor:
    """Weights may have a last axis of size 1 more, or fewer, than the values."""
    padded = tf.concat([tf.shape(weights), tf.ones([tf.rank(values)], tf.int32)], 0)
    return tf.reshape(weights, padded[: tf.rank(values)])


def _best_f1(hits: tf.Tensor, misses: tf.Tensor, false_alarms: tf.Tensor) -> tf.Tensor:
    precision = hits / (hits + false_alarms + _EPSILON)
    recall = hits / (hits + misses + _EPSILON)
    return tf.reduce_max(2 * precision * recall / (precision + recall + _EPSILON))
