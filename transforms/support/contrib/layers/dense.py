"""Fully connected layers."""

from __future__ import annotations

import functools
from typing import Any

import tensorflow.compat.v1 as tf

from ..framework.arg_scope import add_arg_scope
from .layer_scope import XAVIER, ZEROS, Function, Options, Scope, layer_scope


@add_arg_scope
def fully_connected(
    inputs: tf.Tensor,
    num_outputs: int,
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
    """Multiplies the last axis by `weights`, then normalises or adds `biases`, then activates."""
    with layer_scope(
        inputs,
        scope,
        "fully_connected",
        reuse,
        trainable,
        variables_collections,
        outputs_collections,
    ) as layer:
        shape = [layer.channels, int(num_outputs)]
        weights = layer.variable("kernel", shape, weights_initializer, weights_regularizer)
        if layer.inputs.shape.rank > 2:
            outputs = tf.tensordot(layer.inputs, weights, axes=1)
        else:
            outputs = tf.matmul(layer.inputs, weights)
        outputs = layer.normalize_or_add_bias(
            outputs, normalizer_fn, normalizer_params, biases_initializer, biases_regularizer
        )
        return layer.finish(outputs, activation_fn)


linear = functools.partial(fully_connected, activation_fn=None)
relu = functools.partial(fully_connected, activation_fn=tf.nn.relu)
relu6 = functools.partial(fully_connected, activation_fn=tf.nn.relu6)
elu = functools.partial(fully_connected, activation_fn=tf.nn.elu)


@add_arg_scope
def bias_add(
    inputs: tf.Tensor,
    activation_fn: Function = None,
    initializer: Any = ZEROS,
    regularizer: Function = None,
    reuse: Any = None,
    variables_collections: Any = None,
    outputs_collections: Any = None,
    trainable: bool = True,
    data_format: str = "NHWC",
    scope: Scope = None,
) -> tf.Tensor:
    with layer_scope(
        inputs,
        scope,
        "BiasAdd",
        reuse,
        trainable,
        variables_collections,
        outputs_collections,
        data_format,
    ) as layer:
        return layer.finish(layer.add_bias(layer.inputs, initializer, regularizer), activation_fn)
