"""`tf.contrib.distributions.kl_divergence`."""

from __future__ import annotations

from typing import Any

import tensorflow.compat.v1 as tf


def kl_divergence(
    distribution_a: Any, distribution_b: Any, allow_nan_stats: bool = True, name: str | None = None
) -> tf.Tensor:
    """Works for the classes of `tf.distributions` and for those of TensorFlow Probability."""
    divergence = distribution_a.kl_divergence(distribution_b, name=name or "KullbackLeibler")
    if not allow_nan_stats:
        defined = ~tf.reduce_any(tf.is_nan(divergence))
        with tf.control_dependencies([tf.Assert(defined, ["The KL divergence is NaN."])]):
            return tf.identity(divergence)
    return divergence
