"""Transposed convolutions whose static batch size is that of `output_shape`, as it used to be."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf


def _without_dimensions(shape: Any) -> Any:
    """A list that holds a `Dimension` is refused today."""
    if not isinstance(shape, list | tuple):
        return shape
    return [int(size) if isinstance(size, tf.Dimension) else size for size in shape]


def _with_batch_size(
    convolve: Callable[..., tf.Tensor], position: int = 2, keyword: str = "output_shape"
) -> Callable[..., tf.Tensor]:
    def transposed(*args: Any, **kwargs: Any) -> tf.Tensor:
        if keyword in kwargs:
            shape = kwargs[keyword] = _without_dimensions(kwargs[keyword])
        else:
            shape = _without_dimensions(args[position])
            args = (*args[:position], shape, *args[position + 1 :])
        outputs = convolve(*args, **kwargs)
        sizes = tf.get_static_value(shape, partial=True)
        batch = None if sizes is None else tf.get_static_value(sizes[0])
        if batch is not None and batch >= 0:
            outputs.set_shape([int(batch), *outputs.shape[1:]])
        return outputs

    return transposed


atrous_conv2d_transpose = _with_batch_size(tf.nn.atrous_conv2d_transpose)
conv_transpose = _with_batch_size(tf.nn.conv_transpose)
conv1d_transpose = _with_batch_size(tf.nn.conv1d_transpose)
conv2d_transpose = _with_batch_size(tf.nn.conv2d_transpose)
conv2d_backprop_input = _with_batch_size(tf.nn.conv2d_backprop_input, 0, "input_sizes")
