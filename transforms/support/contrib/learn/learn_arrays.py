"""Feeds arrays to an estimator in the batches that `tf.contrib.learn` made of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

_SHUFFLE_SEED = 42


def input_fn_for(x: Any, y: Any, batch_size: int | None, is_training: bool) -> Callable[[], Any]:
    """Training shuffles and repeats. Without a `batch_size`, a batch holds all the examples."""
    arrays = _each(_as_features, x)
    if y is not None:
        arrays = arrays, _each(_as_labels, y)
    count = len(tf.nest.flatten(arrays)[0])
    size = batch_size or count

    def batches() -> Iterator[Any]:
        random = np.random.RandomState(_SHUFFLE_SEED)
        while True:
            order = random.permutation(count) if is_training else np.arange(count)
            for rows in np.split(order, range(size, count, size)):
                yield tf.nest.map_structure(lambda array, rows=rows: array[rows], arrays)
            if not is_training:
                return

    specs = tf.nest.map_structure(
        lambda array: tf.TensorSpec([None, *array.shape[1:]], array.dtype), arrays
    )
    return lambda: tf.data.Dataset.from_generator(batches, output_signature=specs)


def _each(convert: Callable[[Any], Any], data: Any) -> Any:
    if isinstance(data, dict):
        return {key: convert(np.asarray(value)) for key, value in data.items()}
    return convert(np.asarray(data))


def _as_features(array: Any) -> Any:
    return array[:, None] if array.ndim == 1 else array


def _as_labels(array: Any) -> Any:
    return array[:, 0] if array.shape[1:2] == (1,) else array
