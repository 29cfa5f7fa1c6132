"""Weight initialisers that keep the variance of a signal from layer to layer."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import tensorflow.compat.v1 as tf

# Makes up for the variance lost by truncation. Core TensorFlow uses 1.2924, so its values differ.
_TRUNCATION_GAIN = 1.3


def variance_scaling_initializer(
    factor: float = 2.0,
    mode: str = "FAN_IN",
    uniform: bool = False,
    seed: int | None = None,
    dtype: tf.DType = tf.float32,
) -> Callable[..., tf.Tensor]:
    """Draws weights of variance `factor / fan` (He et al., 2015)."""
    if mode not in ("FAN_IN", "FAN_OUT", "FAN_AVG"):
        raise TypeError(f"mode must be FAN_IN, FAN_OUT or FAN_AVG, not {mode!r}")

    def initialize(
        shape: Sequence[int], dtype: tf.DType = dtype, partition_info: object = None
    ) -> tf.Tensor:
        sizes = [int(size) for size in shape] or [1]
        window = math.prod(sizes[:-2])
        fan_in, fan_out = sizes[-2:][0] * window, sizes[-1] * window
        fan = {"FAN_IN": fan_in, "FAN_OUT": fan_out, "FAN_AVG": (fan_in + fan_out) / 2}[mode]
        if uniform:
            limit = math.sqrt(3 * factor / fan)
            return tf.random_uniform(shape, -limit, limit, dtype, seed)
        return tf.truncated_normal(
            shape, 0, math.sqrt(_TRUNCATION_GAIN * factor / fan), dtype, seed
        )

    return initialize


def xavier_initializer(
    uniform: bool = True, seed: int | None = None, dtype: tf.DType = tf.float32
) -> Callable[..., tf.Tensor]:
    """Draws weights of variance `2 / (fan_in + fan_out)` (Glorot and Bengio, 2010)."""
    return variance_scaling_initializer(1.0, "FAN_AVG", uniform, seed, dtype)


xavier_initializer_conv2d = xavier_initializer
