"""The functions for `Dataset.apply` that `tf.contrib.data` had and `tf.data` lacks."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

_Transformation = Callable[[Any], Any]


def batch_and_drop_remainder(batch_size: Any) -> _Transformation:
    return lambda dataset: dataset.batch(batch_size, drop_remainder=True)


def padded_batch_and_drop_remainder(
    batch_size: Any, padded_shapes: Any, padding_values: Any = None
) -> _Transformation:
    return lambda dataset: dataset.padded_batch(
        batch_size, padded_shapes, padding_values, drop_remainder=True
    )


def sloppy_interleave(map_func: Any, cycle_length: Any, block_length: Any = 1) -> Any:
    return tf.data.experimental.parallel_interleave(
        map_func, cycle_length, block_length, sloppy=True
    )


def sliding_window_batch(
    window_size: Any, stride: Any = None, window_shift: Any = None, window_stride: Any = 1
) -> _Transformation:
    """Batches of whole windows. `stride` is an earlier name of `window_shift`."""
    if stride is not None and window_shift is not None:
        raise ValueError("Give stride or window_shift, not both.")
    shift = next(value for value in (stride, window_shift, 1) if value is not None)

    def as_batch(*parts: Any) -> Any:
        window = tf.data.Dataset.zip(parts if len(parts) > 1 else parts[0])
        return window.batch(window_size)

    return lambda dataset: dataset.window(
        window_size, shift, window_stride, drop_remainder=True
    ).flat_map(as_batch)
