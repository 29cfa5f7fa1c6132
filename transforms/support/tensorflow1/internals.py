"""Small private helpers of TensorFlow 1 that example code made popular."""

from __future__ import annotations

import tensorflow.compat.v1 as tf


def scalar_shape() -> tf.TensorShape:
    return tf.TensorShape([])


def vector_shape(length: int | None) -> tf.TensorShape:
    return tf.TensorShape([length])


def matrix_shape(rows: int | None, cols: int | None) -> tf.TensorShape:
    return tf.TensorShape([rows, cols])


def in_graph_mode() -> bool:
    return not tf.executing_eagerly()
