"""Checks of a tensor's shape: while the graph is built if possible, or else when it runs."""

from __future__ import annotations

from typing import Any

import tensorflow.compat.v1 as tf


def with_shape(expected_shape: Any, tensor: tf.Tensor) -> tf.Tensor:
    if not tf.is_tensor(expected_shape):
        return tf.ensure_shape(tensor, list(expected_shape))
    actual = tf.shape(tensor, out_type=expected_shape.dtype)
    checks = [
        tf.assert_equal(tf.size(actual), tf.size(expected_shape)),
        tf.assert_equal(actual, expected_shape),
    ]
    with tf.control_dependencies(checks):
        return tf.identity(tensor)


def with_same_shape(expected_tensor: tf.Tensor, tensor: tf.Tensor) -> tf.Tensor:
    known = expected_tensor.shape
    return with_shape(known if known.is_fully_defined() else tf.shape(expected_tensor), tensor)
