"""`tf.contrib.metrics` on top of `tf.metrics`, which takes the labels before the predictions."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import tensorflow.compat.v1 as tf

_Metric = tuple[Any, Any]  # The value so far, and the operation that adds a batch.


def _predictions_first(metric: Callable[..., _Metric]) -> Callable[..., _Metric]:
    return lambda predictions, labels, *args, **kwargs: metric(labels, predictions, *args, **kwargs)


streaming_accuracy = _predictions_first(tf.metrics.accuracy)
streaming_auc = _predictions_first(tf.metrics.auc)
streaming_false_negatives = _predictions_first(tf.metrics.false_negatives)
streaming_false_positives = _predictions_first(tf.metrics.false_positives)
streaming_mean_absolute_error = _predictions_first(tf.metrics.mean_absolute_error)
streaming_mean_cosine_distance = _predictions_first(tf.metrics.mean_cosine_distance)
streaming_mean_iou = _predictions_first(tf.metrics.mean_iou)
streaming_mean_relative_error = _predictions_first(tf.metrics.mean_relative_error)
streaming_mean_squared_error = _predictions_first(tf.metrics.mean_squared_error)
streaming_precision = _predictions_first(tf.metrics.precision)
streaming_precision_at_thresholds = _predictions_first(tf.metrics.precision_at_thresholds)
streaming_recall = _predictions_first(tf.metrics.recall)
streaming_recall_at_thresholds = _predictions_first(tf.metrics.recall_at_thresholds)
streaming_root_mean_squared_error = _predictions_first(tf.metrics.root_mean_squared_error)
streaming_sensitivity_at_specificity = _predictions_first(tf.metrics.sensitivity_at_specificity)
streaming_sparse_average_precision_at_k = _predictions_first(tf.metrics.average_precision_at_k)
streaming_sparse_precision_at_k = _predictions_first(tf.metrics.precision_at_k)
streaming_sparse_recall_at_k = _predictions_first(tf.metrics.recall_at_k)
streaming_specificity_at_sensitivity = _predictions_first(tf.metrics.specificity_at_sensitivity)
streaming_true_negatives = _predictions_first(tf.metrics.true_negatives)
streaming_true_positives = _predictions_first(tf.metrics.true_positives)


def streaming_recall_at_k(
    predictions: Any,
    labels: Any,
    k: int,
    weights: Any = None,
    metrics_collections: list[str] | None = None,
    updates_collections: list[str] | None = None,
    name: str | None = None,
) -> Any:
    """How often the label is among the `k` highest predictions."""
    hits = tf.cast(tf.nn.in_top_k(predictions, labels, k), tf.float32)
    name = name or f"recall_at_{k}"
    return tf.metrics.mean(hits, weights, metrics_collections, updates_collections, name)


def accuracy(
    predictions: Any, labels: Any, weights: Any = None, name: str | None = None
) -> tf.Tensor:
    """The accuracy of this batch alone."""
    with tf.name_scope(name, "accuracy"):
        hits = tf.cast(tf.equal(predictions, labels), tf.float32)
        if weights is None:
            return tf.reduce_mean(hits)
        return tf.reduce_sum(hits * weights) / tf.reduce_sum(tf.ones_like(hits) * weights)


def aggregate_metrics(*value_update_tuples: _Metric) -> tuple[list[Any], list[Any]]:
    return [pair[0] for pair in value_update_tuples], [pair[1] for pair in value_update_tuples]


def aggregate_metric_map(
    names_to_tuples: Mapping[str, _Metric],
) -> tuple[dict[str, Any], dict[str, Any]]:
    values = {name: value for name, (value, _) in names_to_tuples.items()}
    return values, {name: update for name, (_, update) in names_to_tuples.items()}
