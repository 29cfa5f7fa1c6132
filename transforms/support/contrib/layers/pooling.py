"""Pooling layers. The stride is 2 unless given, whatever the size of the window."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from ..framework.arg_scope import add_arg_scope
from .layer_utils import collect_named_outputs, n_positive_integers


def _pooling_layer(
    name: str, default_scope: str, operation: Callable[..., tf.Tensor], default_format: str
) -> Callable[..., tf.Tensor]:
    rank = len(default_format) - 2

    def layer(
        inputs: tf.Tensor,
        kernel_size: Any,
        stride: Any = 2,
        padding: str = "VALID",
        data_format: str = default_format,
        outputs_collections: Any = None,
        scope: str | None = None,
    ) -> tf.Tensor:
        with tf.name_scope(scope, default_scope, [inputs]) as alias:
            window, steps = (
                n_positive_integers(rank, kernel_size),
                n_positive_integers(rank, stride),
            )
            outputs = operation(inputs, window, steps, padding.upper(), data_format)
            return collect_named_outputs(outputs_collections, alias, outputs)

    layer.__name__ = layer.__qualname__ = name
    return add_arg_scope(layer)


max_pool2d = _pooling_layer("max_pool2d", "MaxPool2D", tf.nn.max_pool, "NHWC")
avg_pool2d = _pooling_layer("avg_pool2d", "AvgPool2D", tf.nn.avg_pool, "NHWC")
max_pool3d = _pooling_layer("max_pool3d", "MaxPool3D", tf.nn.max_pool3d, "NDHWC")
avg_pool3d = _pooling_layer("avg_pool3d", "AvgPool3D", tf.nn.avg_pool3d, "NDHWC")


@add_arg_scope
def pool(
    inputs: tf.Tensor,
    kernel_size: Any,
    pooling_type: str,
    padding: str = "VALID",
    data_format: str | None = None,
    dilation_rate: Any = 1,
    stride: Any = 1,
    outputs_collections: Any = None,
    scope: str | None = None,
) -> tf.Tensor:
    """MAX or AVG pooling over any number of spatial axes, with a stride of 1."""
    with tf.name_scope(scope, f"{pooling_type.lower()}_pool", [inputs]) as alias:
        inputs = tf.convert_to_tensor(inputs)
        window, rates, steps = (
            n_positive_integers(inputs.shape.rank - 2, sizes)
            for sizes in (kernel_size, dilation_rate, stride)
        )
        outputs = tf.nn.pool(
            inputs, window, pooling_type, padding, rates, steps, alias, data_format
        )
        return collect_named_outputs(outputs_collections, alias, outputs)
