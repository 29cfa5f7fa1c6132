"""How standalone Keras cut and averaged batches. `keras_standalone` switches these on."""

import functools
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tf_keras.src import backend, metrics
from tf_keras.src.engine import (
    training_arrays_v1,
    training_generator_v1,
    training_utils_v1,
    training_v1,
)
from tf_keras.src.utils import tf_utils

from .keras_patching import replaces


class _Results(list[Any]):
    """Those of one batch from a generator, whose size the aggregator is not told."""

    size = 0


def slice_sparse_matrices() -> None:
    """A SciPy matrix for a sparse input is cut into batches, as an array is."""

    @replaces(training_v1, "_convert_scipy_sparse_tensor")
    def keep(original: Any, value: Any, expected: Any) -> Any:
        return value if backend.is_sparse(expected) else original(value, expected)

    @replaces(tf_utils, "type_spec_from_value")
    def describe(original: Any, value: Any) -> Any:
        return tf.SparseTensorSpec(value.shape) if hasattr(value, "tocoo") else original(value)

    @replaces(backend.GraphExecutionFunction, "__call__")
    def run(original: Any, function: Any, inputs: Any) -> Any:
        return original(function, tf.nest.map_structure(_as_feed, inputs))


def _as_feed(value: Any) -> Any:
    if not hasattr(value, "tocoo"):
        return value
    matrix = value.tocoo()
    indices = np.stack([matrix.row, matrix.col], axis=1)
    return tf.SparseTensorValue(indices, matrix.data, np.array(matrix.shape))


def validate_in_order() -> None:
    """Validation data is not shuffled, which would also use up NumPy's random numbers."""

    @replaces(training_arrays_v1, "model_iteration")
    def validate(original: Any, *args: Any, **options: Any) -> Any:
        return original(*args, **{**options, "shuffle": False})  # Only `fit` comes this way.


def weigh_generated_batches() -> None:
    """A generator's batch can be a list, and counts in the epoch's loss by its size."""

    @replaces(training_generator_v1, "_make_execution_function")
    def make_function(original: Any, model: Any, mode: str, **options: Any) -> Any:
        function = original(model, mode, **options)

        def run(*batch: Any) -> _Results:
            outputs = function(*(batch[0] if len(batch) == 1 and type(batch[0]) is list else batch))
            results = _Results(outputs if isinstance(outputs, list) else [outputs])
            results.size = tf.nest.flatten(batch)[0].shape[0]
            return results

        return function if mode == "predict" else run

    @replaces(training_utils_v1.MetricsAggregator, "aggregate")
    def aggregate(original: Any, aggregator: Any, results: Any, *bounds: int) -> None:
        if isinstance(results, _Results):
            aggregator.use_steps = False
            aggregator.num_samples = (aggregator.num_samples or 0) + results.size
            bounds = 0, results.size
        original(aggregator, results, *bounds)

    @replaces(training_utils_v1.MetricsAggregator, "create")
    def create(original: Any, aggregator: Any, results: Any) -> None:
        original(aggregator, results)
        if isinstance(results, _Results):
            aggregator.num_samples = 0


def weigh_batch_metrics() -> None:
    """A metric that is one number a batch, and each output's loss, count by the batch's size."""

    @replaces(training_utils_v1, "get_metric_function")
    def get_function(original: Any, *args: Any, **options: Any) -> Any:
        function = original(*args, **options)
        if isinstance(function, metrics.Metric):
            return function

        @functools.wraps(function)
        def for_each_sample(targets: Any, outputs: Any) -> Any:
            value = tf.convert_to_tensor(function(targets, outputs))
            return tf.fill(tf.shape(outputs)[:1], value) if value.shape.rank == 0 else value

        return for_each_sample

    def attach(endpoint: Any, mean: Any) -> None:
        @replaces(mean, "update_state")
        def update(original: Any, loss: Any) -> Any:
            return original(loss, tf.shape(endpoint.output)[0])

        endpoint._output_loss_metric = mean

    endpoint = training_v1._TrainingEndpoint
    endpoint.output_loss_metric = endpoint.output_loss_metric.setter(attach)
