"""Small operations from `tf.contrib.nn` and `tf.contrib.sparsemax`."""

from __future__ import annotations

from typing import Any

import tensorflow.compat.v1 as tf

_SELU_FLOOR = -1.7580993408473766  # The limit of SELU towards minus infinity.


def nth_element(input: Any, n: Any, reverse: bool = False, name: str | None = None) -> tf.Tensor:
    return tf.raw_ops.NthElement(input=input, n=n, reverse=reverse, name=name)


def alpha_dropout(
    x: Any,
    keep_prob: Any,
    noise_shape: Any = None,
    seed: int | None = None,
    name: str | None = None,
) -> tf.Tensor:
    """Dropout for SELU that keeps the mean and the variance (Klambauer et al., 2017)."""
    with tf.name_scope(name, "alpha_dropout"):
        x = tf.convert_to_tensor(x)
        keep_prob = tf.cast(keep_prob, x.dtype)
        shape = tf.shape(x) if noise_shape is None else noise_shape
        kept = tf.floor(keep_prob + tf.random_uniform(shape, seed=seed, dtype=x.dtype))
        scale = tf.rsqrt(keep_prob + keep_prob * (1 - keep_prob) * _SELU_FLOOR**2)
        return scale * (x * kept + _SELU_FLOOR * (keep_prob - kept))


def sparsemax(logits: Any, name: str | None = None) -> tf.Tensor:
    """The projection of each row onto the simplex (Martins and Astudillo, 2016)."""
    with tf.name_scope(name, "sparsemax"):
        logits = tf.convert_to_tensor(logits)
        width = tf.shape(logits)[-1]
        descending = tf.nn.top_k(logits, width).values
        counts = tf.cast(tf.range(1, width + 1), logits.dtype)
        thresholds = (tf.cumsum(descending, axis=-1) - 1) / counts
        return tf.nn.relu(logits - tf.reduce_max(thresholds, axis=-1, keepdims=True))
