"""Layers that have no weights."""

from __future__ import annotations

import math
from typing import Any

import tensorflow.compat.v1 as tf

from ..framework.arg_scope import add_arg_scope
from .layer_utils import collect_named_outputs, last_dimension, smart_cond


@add_arg_scope
def dropout(
    inputs: tf.Tensor,
    keep_prob: Any = 0.5,
    noise_shape: Any = None,
    is_training: Any = True,
    outputs_collections: Any = None,
    scope: Any = None,
    seed: int | None = None,
) -> tf.Tensor:
    with tf.variable_scope(scope, "Dropout", [inputs]) as opened:
        inputs = tf.convert_to_tensor(inputs)
        if isinstance(noise_shape, list | tuple):
            sizes = tf.shape(inputs)
            noise_shape = [sizes[i] if size is None else size for i, size in enumerate(noise_shape)]
        outputs = smart_cond(
            is_training,
            lambda: tf.identity(tf.nn.dropout(inputs, None, noise_shape, seed, rate=1 - keep_prob)),
            lambda: tf.identity(inputs),
        )
        return collect_named_outputs(outputs_collections, opened.name, outputs)


@add_arg_scope
def flatten(
    inputs: tf.Tensor, outputs_collections: Any = None, scope: str | None = None
) -> tf.Tensor:
    """Joins all axes but the first."""
    with tf.name_scope(scope, "Flatten", [inputs]) as alias, tf.name_scope("flatten"):
        inputs = tf.convert_to_tensor(inputs)
        outputs = tf.reshape(inputs, [tf.shape(inputs)[0], -1])
        if inputs.shape.rank:
            batch, *rest = inputs.shape.as_list()
            outputs.set_shape([batch, None if None in rest else math.prod(rest)])
        return collect_named_outputs(outputs_collections, alias, outputs)


@add_arg_scope
def softmax(logits: tf.Tensor, scope: Any = None) -> tf.Tensor:
    # Frozen graphs name SCOPE/Reshape_1 as their output, so the two reshapes stay.
    with tf.variable_scope(scope, "softmax", [logits]):
        rows = tf.reshape(logits, [-1, last_dimension(logits.shape, min_rank=2)])
        outputs = tf.reshape(tf.nn.softmax(rows), tf.shape(logits))
        outputs.set_shape(logits.shape)
        return outputs


@add_arg_scope
def one_hot_encoding(
    labels: tf.Tensor,
    num_classes: int,
    on_value: Any = 1.0,
    off_value: Any = 0.0,
    outputs_collections: Any = None,
    scope: str | None = None,
) -> tf.Tensor:
    with tf.name_scope(scope, "OneHotEncoding", [labels]) as alias:
        outputs = tf.one_hot(labels, num_classes, on_value, off_value)
        return collect_named_outputs(outputs_collections, alias, outputs)


@add_arg_scope
def dense_to_sparse(
    tensor: tf.Tensor, eos_token: int = 0, outputs_collections: Any = None, scope: Any = None
) -> tf.SparseTensor:
    """Keeps the elements that differ from `eos_token`."""
    with tf.variable_scope(scope, "dense_to_sparse", [tensor]) as opened:
        indices = tf.where(tf.not_equal(tensor, eos_token))
        outputs = tf.SparseTensor(
            indices, tf.gather_nd(tensor, indices), tf.shape(tensor, out_type=tf.int64)
        )
        return collect_named_outputs(outputs_collections, opened.name, outputs)


@add_arg_scope
def maxout(inputs: tf.Tensor, num_units: int, axis: int = -1, scope: Any = None) -> tf.Tensor:
    """Keeps the greatest of each run of features (Goodfellow et al., 2013)."""
    with tf.variable_scope(scope, "MaxOut", [inputs]):
        inputs = tf.convert_to_tensor(inputs)
        static = inputs.shape.as_list()
        run, rest = divmod(static[axis], num_units)
        if rest:
            raise ValueError(f"{static[axis]} features are not a multiple of {num_units} units")
        static[axis] = num_units
        sizes = [tf.shape(inputs)[i] if size is None else size for i, size in enumerate(static)]
        return tf.reduce_max(tf.reshape(inputs, [*sizes, run]), -1)


@add_arg_scope
def unit_norm(inputs: tf.Tensor, dim: int, epsilon: float = 1e-7, scope: Any = None) -> tf.Tensor:
    with tf.variable_scope(scope, "UnitNorm", [inputs]):
        length = tf.sqrt(epsilon + tf.reduce_sum(tf.square(inputs), dim, keepdims=True))
        return tf.truediv(inputs, length, name="div")


def scale_gradient(inputs: tf.Tensor, gradient_multiplier: Any) -> tf.Tensor:
    """`inputs` as they are, with their gradient multiplied."""
    inputs = tf.convert_to_tensor(inputs)
    factor = tf.cast(gradient_multiplier, inputs.dtype.base_dtype)
    return tf.custom_gradient(lambda x: (tf.identity(x), lambda upstream: upstream * factor))(
        inputs
    )
