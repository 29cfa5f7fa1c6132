"""Normalisation within each example: over layers, instances and groups of channels."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from ..framework.arg_scope import add_arg_scope
from .layer_scope import ONES, ZEROS, Function, Layer, Options, Scope, layer_scope


def _offset_and_scale(
    layer: Layer, shape: Any, center: bool, scale: bool, initializers: Options = None
) -> list[tf.Tensor | None]:
    return [
        layer.variable(name, shape, (initializers or {}).get(name, default)) if wanted else None
        for name, default, wanted in [("beta", ZEROS, center), ("gamma", ONES, scale)]
    ]


def _reshaped(factors: list[tf.Tensor | None], shape: list[int]) -> list[tf.Tensor | None]:
    return [None if factor is None else tf.reshape(factor, shape) for factor in factors]


def _normalize(
    inputs: tf.Tensor, axes: list[int], factors: list[tf.Tensor | None], epsilon: float, name: str
) -> tf.Tensor:
    mean, variance = tf.nn.moments(inputs, axes, keep_dims=True)
    outputs = tf.nn.batch_normalization(inputs, mean, variance, *factors, epsilon, name)
    outputs.set_shape(inputs.shape)
    return outputs


@add_arg_scope
def layer_norm(
    inputs: tf.Tensor,
    center: bool = True,
    scale: bool = True,
    activation_fn: Function = None,
    reuse: Any = None,
    variables_collections: Any = None,
    outputs_collections: Any = None,
    trainable: bool = True,
    begin_norm_axis: int = 1,
    begin_params_axis: int = -1,
    scope: Scope = None,
) -> tf.Tensor:
    """Normalises over all axes from `begin_norm_axis` on (Ba et al., 2016)."""
    with layer_scope(
        inputs, scope, "LayerNorm", reuse, trainable, variables_collections, outputs_collections
    ) as layer:
        shape = layer.inputs.shape
        factors = _offset_and_scale(layer, shape[begin_params_axis:], center, scale)
        axes = list(range(shape.rank))[begin_norm_axis:]
        epsilon = 1e-3 if layer.inputs.dtype.base_dtype == tf.float16 else 1e-12
        outputs = _normalize(layer.inputs, axes, factors, epsilon, "batchnorm")
        return layer.finish(outputs, activation_fn)


@add_arg_scope
def instance_norm(
    inputs: tf.Tensor,
    center: bool = True,
    scale: bool = True,
    epsilon: float = 1e-6,
    activation_fn: Function = None,
    param_initializers: Options = None,
    reuse: Any = None,
    variables_collections: Any = None,
    outputs_collections: Any = None,
    trainable: bool = True,
    data_format: str = "NHWC",
    scope: Scope = None,
) -> tf.Tensor:
    """Normalises each channel over the spatial axes (Ulyanov et al., 2016)."""
    with layer_scope(
        inputs,
        scope,
        "InstanceNorm",
        reuse,
        trainable,
        variables_collections,
        outputs_collections,
        data_format,
    ) as layer:
        factors = _offset_and_scale(layer, [layer.channels], center, scale, param_initializers)
        axes = list(range(1, layer.inputs.shape.rank - 1))
        if layer.channels_first:
            axes = [axis + 1 for axis in axes]
            factors = _reshaped(factors, [-1] + [1] * len(axes))
        outputs = _normalize(layer.inputs, axes, factors, epsilon, "instancenorm")
        return layer.finish(outputs, activation_fn)


@add_arg_scope
def group_norm(
    inputs: tf.Tensor,
    groups: int = 32,
    channels_axis: int = -1,
    reduction_axes: Sequence[int] = (-3, -2),
    center: bool = True,
    scale: bool = True,
    epsilon: float = 1e-6,
    activation_fn: Function = None,
    param_initializers: Options = None,
    reuse: Any = None,
    variables_collections: Any = None,
    outputs_collections: Any = None,
    trainable: bool = True,
    scope: Scope = None,
    mean_close_to_zero: bool = False,
) -> tf.Tensor:
    """Normalises each group of channels over `reduction_axes` (Wu and He, 2018).

    `mean_close_to_zero` chose between two ways to round the same moments, and has no effect.
    """
    with layer_scope(
        inputs, scope, "GroupNorm", reuse, trainable, variables_collections, outputs_collections
    ) as layer:
        static = layer.inputs.shape.as_list()
        rank = len(static)
        split = channels_axis % rank
        channels = static[split]
        if channels is None or channels % groups:
            raise ValueError(f"Cannot divide {channels} channels into {groups} groups")
        sizes = tf.unstack(tf.shape(layer.inputs))
        by_group = [groups, channels // groups]
        grouped = tf.reshape(layer.inputs, [*sizes[:split], *by_group, *sizes[split + 1 :]])
        axes = [split + 1, *(axis % rank + (axis % rank > split) for axis in reduction_axes)]
        factors = _offset_and_scale(layer, [channels], center, scale, param_initializers)
        factors = _reshaped(factors, by_group + [1] * (rank - split - 1))
        outputs = tf.reshape(_normalize(grouped, axes, factors, epsilon, "groupnorm"), sizes)
        outputs.set_shape(static)
        return layer.finish(outputs, activation_fn)
