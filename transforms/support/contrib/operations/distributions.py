"""The classes of `tf.contrib.distributions` that TensorFlow Probability has changed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf
import tensorflow_probability as tfp

_tfd = tfp.distributions


def _converted(distribution: Any) -> Any:
    """TensorFlow Probability builds only on its own classes, not on `tf.distributions`."""
    if isinstance(distribution, tf.distributions.Distribution):
        return getattr(_tfd, type(distribution).__name__)(**distribution.parameters)
    return distribution


def MultivariateNormalDiag(
    loc: Any = None, scale_diag: Any = None, scale_identity_multiplier: Any = None, **options: Any
) -> Any:
    if scale_identity_multiplier is not None:
        diagonal = tf.zeros_like(loc) if scale_diag is None else tf.convert_to_tensor(scale_diag)
        scale_diag = diagonal + tf.cast(scale_identity_multiplier, diagonal.dtype)[..., None]
    return _tfd.MultivariateNormalDiag(loc, scale_diag, **options)


def MultivariateNormalDiagWithSoftplusScale(loc: Any, scale_diag: Any, **options: Any) -> Any:
    return _tfd.MultivariateNormalDiag(loc, tf.nn.softplus(scale_diag), **options)


def Independent(distribution: Any, reinterpreted_batch_ndims: Any = None, **options: Any) -> Any:
    """By default all batch axes but the first become event axes."""
    if reinterpreted_batch_ndims is None:
        reinterpreted_batch_ndims = max(distribution.batch_shape.ndims - 1, 0)
    return _tfd.Independent(_converted(distribution), reinterpreted_batch_ndims, **options)


def Mixture(cat: Any, components: Sequence[Any], **options: Any) -> Any:
    return _tfd.Mixture(_converted(cat), list(map(_converted, components)), **options)


def MixtureSameFamily(
    mixture_distribution: Any, components_distribution: Any, **options: Any
) -> Any:
    parts = _converted(mixture_distribution), _converted(components_distribution)
    return _tfd.MixtureSameFamily(*parts, **options)


def TransformedDistribution(
    distribution: Any, bijector: Any = None, *, validate_args: bool = False, name: str | None = None
) -> Any:
    bijector = bijector or tfp.bijectors.Identity()
    return _tfd.TransformedDistribution(
        _converted(distribution), bijector, validate_args=validate_args, name=name
    )


def percentile(
    x: Any, q: Any, axis: Any = None, interpolation: str | None = None, keep_dims: bool = False
) -> tf.Tensor:
    """Counts from the largest value, which decides the side that "nearest" takes in a tie."""
    opposite = {"lower": "higher", "higher": "lower"}.get(interpolation or "", interpolation)
    mirrored = 100 - tf.cast(q, tf.float64)
    return -tfp.stats.percentile(-tf.convert_to_tensor(x), mirrored, axis, opposite, keep_dims)


class OneHotCategorical(_tfd.OneHotCategorical):  # type: ignore[misc,name-defined]
    """Has both `logits` and `probs`, whichever of them it was given."""

    logits = property(_tfd.OneHotCategorical.logits_parameter)
    probs = property(_tfd.OneHotCategorical.probs_parameter)
