"""Convolutions that filter each channel by itself."""

from __future__ import annotations

from typing import Any

import tensorflow.compat.v1 as tf

from ..framework.arg_scope import add_arg_scope
from .layer_scope import XAVIER, ZEROS, Function, Options, Scope, layer_scope
from .layer_utils import two_element_tuple


@add_arg_scope
def separable_convolution2d(
    inputs: tf.Tensor,
    num_outputs: int | None,
    kernel_size: Any,
    depth_multiplier: int = 1,
    stride: Any = 1,
    padding: str = "SAME",
    data_format: str = "NHWC",
    rate: Any = 1,
    activation_fn: Function = tf.nn.relu,
    normalizer_fn: Function = None,
    normalizer_params: Options = None,
    weights_initializer: Any = XAVIER,
    pointwise_initializer: Any = None,
    weights_regularizer: Function = None,
    biases_initializer: Any = ZEROS,
    biases_regularizer: Function = None,
    reuse: Any = None,
    variables_collections: Any = None,
    outputs_collections: Any = None,
    trainable: bool = True,
    scope: Scope = None,
) -> tf.Tensor:
    """Filters each channel, then mixes the channels unless `num_outputs` is None."""
    with layer_scope(
        inputs,
        scope,
        "SeparableConv2d",
        reuse,
        trainable,
        variables_collections,
        outputs_collections,
        data_format,
    ) as layer:
        shape = [*two_element_tuple(kernel_size), layer.channels, int(depth_multiplier)]
        depthwise = layer.variable(
            "depthwise_kernel", shape, weights_initializer, weights_regularizer
        )
        steps = two_element_tuple(stride)
        window = {
            "strides": [1, 1, *steps] if layer.channels_first else [1, *steps, 1],
            "padding": padding.upper(),
            "rate": two_element_tuple(rate),
            "data_format": data_format,
        }
        if num_outputs is None:
            outputs = tf.nn.depthwise_conv2d(layer.inputs, depthwise, **window)
        else:
            pointwise = layer.variable(
                "pointwise_kernel",
                [1, 1, shape[2] * shape[3], int(num_outputs)],
                pointwise_initializer or weights_initializer,
                weights_regularizer,
            )
            outputs = tf.nn.separable_conv2d(layer.inputs, depthwise, pointwise, **window)
        outputs = layer.normalize_or_add_bias(
            outputs, normalizer_fn, normalizer_params, biases_initializer, biases_regularizer
        )
        return layer.finish(outputs, activation_fn)


@add_arg_scope
def convolution2d_in_plane(
    inputs: tf.Tensor,
    kernel_size: Any,
    stride: Any = 1,
    padding: str = "SAME",
    activation_fn: Function = tf.nn.relu,
    normalizer_fn: Function = None,
    normalizer_params: Options = None,
    weights_initializer: Any = XAVIER,
    weights_regularizer: Function = None,
    biases_initializer: Any = ZEROS,
    biases_regularizer: Function = None,
    reuse: Any = None,
    variables_collections: Any = None,
    outputs_collections: Any = None,
    trainable: bool = True,
    scope: Scope = None,
) -> tf.Tensor:
    """Filters every channel with one and the same kernel."""
    with layer_scope(
        inputs, scope, "ConvInPlane", reuse, trainable, variables_collections, outputs_collections
    ) as layer:
        shape = [*two_element_tuple(kernel_size), 1, 1]
        weights = layer.variable("kernel", shape, weights_initializer, weights_regularizer)
        filters = tf.tile(weights, [1, 1, layer.channels, 1])
        strides = [1, *two_element_tuple(stride), 1]
        outputs = tf.nn.depthwise_conv2d(layer.inputs, filters, strides, padding)
        outputs = layer.normalize_or_add_bias(
            outputs, normalizer_fn, normalizer_params, biases_initializer, biases_regularizer
        )
        return layer.finish(outputs, activation_fn)


separable_conv2d = separable_convolution2d
conv2d_in_plane = convolution2d_in_plane
