"""Initializers that draw anew at each call. One of Keras's repeats itself."""

import math
from collections.abc import Callable
from typing import Any

import tensorflow as tf

Initializer = Callable[..., Any]
_CUT = 0.87962566103423978  # the deviation of a unit normal that is cut off at two


def _fans(shape: Any) -> tuple[float, float]:
    *field, inputs, outputs = shape if len(shape) > 1 else 2 * (list(shape) or [1])
    return inputs * math.prod(field), outputs * math.prod(field)


def glorot_uniform_initializer(seed: Any = None, dtype: Any = None) -> Initializer:
    def draw(shape: Any, dtype: Any = tf.float32) -> Any:
        limit = math.sqrt(6 / max(2, sum(_fans(shape))))
        return tf.random.uniform(shape, -limit, limit, dtype, seed)

    return draw


def truncated_normal_initializer(
    mean: Any = 0.0, stddev: Any = 1.0, seed: Any = None, dtype: Any = None
) -> Initializer:
    return lambda shape, dtype=tf.float32: tf.random.truncated_normal(
        shape, mean, stddev, dtype, seed
    )


def variance_scaling_initializer(
    scale: float = 1.0,
    mode: str = "fan_in",
    distribution: str = "truncated_normal",
    seed: Any = None,
    dtype: Any = None,
) -> Initializer:
    def draw(shape: Any, dtype: Any = tf.float32) -> Any:
        inputs, outputs = _fans(shape)
        fan = {"fan_in": inputs, "fan_out": outputs, "fan_avg": (inputs + outputs) / 2}[mode]
        deviation = math.sqrt(scale / max(1, fan))
        if distribution == "uniform":
            return deviation * math.sqrt(3) * tf.random.uniform(shape, -1, 1, dtype, seed)
        if distribution == "untruncated_normal":
            return tf.random.normal(shape, 0, deviation, dtype, seed)
        return tf.random.truncated_normal(shape, 0, deviation / _CUT, dtype, seed)

    return draw


def glorot_normal_initializer(seed: Any = None, dtype: Any = None) -> Initializer:
    return variance_scaling_initializer(1.0, "fan_avg", seed=seed)


def he_normal(seed: Any = None) -> Initializer:
    return variance_scaling_initializer(2.0, seed=seed)


def he_uniform(seed: Any = None) -> Initializer:
    return variance_scaling_initializer(2.0, distribution="uniform", seed=seed)


def contrib_variance_scaling(
    factor: float = 2.0,
    mode: str = "FAN_IN",
    uniform: bool = False,
    seed: Any = None,
    dtype: Any = None,
) -> Initializer:
    """That of `tf.contrib`, which made up for the cut with a factor of 1.3."""
    if uniform:
        return variance_scaling_initializer(factor, mode.lower(), "uniform", seed)
    return variance_scaling_initializer(1.3 * factor * _CUT**2, mode.lower(), seed=seed)


def xavier_initializer(uniform: bool = True, seed: Any = None, dtype: Any = None) -> Initializer:
    return contrib_variance_scaling(1.0, "FAN_AVG", uniform, seed)


def orthogonal_initializer(gain: float = 1.0, seed: Any = None, dtype: Any = None) -> Initializer:
    def draw(shape: Any, dtype: Any = tf.float32) -> Any:
        rows, columns = math.prod(shape[:-1]), shape[-1]
        size = max(rows, columns), min(rows, columns)
        q, r = tf.linalg.qr(tf.random.normal(size, dtype=dtype, seed=seed))
        q *= tf.sign(tf.linalg.diag_part(r))
        return gain * tf.reshape(tf.transpose(q) if rows < columns else q, shape)

    return draw
