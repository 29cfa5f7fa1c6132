"""Keras 2 fitted the labels to the output before a loss or a metric saw them."""

import inspect
from typing import Any

import keras
from keras import ops

_saved = keras.saving.register_keras_serializable(package="tf_legacy")


def fitted(y_true: Any, y_pred: Any) -> Any:
    """Flat labels get a second axis where the output has one: `(n,) - (n, 1)` is `(n, n)`."""
    is_flat = len(getattr(y_true, "shape", ())) == 1 and len(getattr(y_pred, "shape", ())) == 2
    return ops.expand_dims(y_true, 1) if is_flat else y_true


def broadcast(y_true: Any, y_pred: Any) -> tuple[Any, Any]:
    """For a loss that is called by hand, which Keras 2 left to compare `(n,)` with `(n, 1)`."""
    ones = ops.multiply(ops.ones_like(y_true, "int8"), ops.ones_like(y_pred))
    return ops.multiply(y_true, ones), ops.multiply(y_pred, ones)


def _alike(y_true: Any, y_pred: Any) -> tuple[Any, Any]:
    y_true = fitted(y_true, y_pred)
    if tuple(y_pred.shape[len(y_true.shape) :]) == (1,):
        return y_true, y_pred[..., 0]
    is_longer = tuple(y_true.shape[len(y_pred.shape) :]) == (1,)
    return y_true[..., 0] if is_longer else y_true, y_pred


def _function(given: Any) -> Any:
    if isinstance(given, dict):
        return keras.saving.deserialize_keras_object(given)
    return keras.losses.get(given)


@_saved
class Metric(keras.metrics.MeanMetricWrapper):  # type: ignore[misc]
    """The mean of a function that gets float labels of the output's rank.

    With `by_batch_size`, one number for a batch counts by the batch's size, as before Keras 2.3.
    """

    def __init__(self, function: Any, name: str = "", by_batch_size: bool = False) -> None:
        function = _function(function)
        super().__init__(self.values, name or getattr(function, "__name__", None))
        self.settings = {"function": function, "name": self.name, "by_batch_size": by_batch_size}

    def values(self, y_true: Any, y_pred: Any) -> Any:
        pair = _alike(ops.cast(y_true, self.dtype), ops.cast(y_pred, self.dtype))
        values = ops.cast(self.settings["function"](*pair), self.dtype)
        if getattr(values.shape, "rank", 0) is None:  # as from `tf.numpy_function`
            values = ops.reshape(ops.mean(ops.reshape(values, [-1])), ())
        if self.settings["by_batch_size"] and not ops.ndim(values):
            return values * ops.ones(ops.shape(y_pred)[:1], self.dtype)
        return values

    def get_config(self) -> Any:
        return dict(self.settings)

    @classmethod
    def from_config(cls, config: Any) -> "Metric":
        return cls(**config)


@_saved
class RoundedAccuracy(keras.metrics.MeanMetricWrapper):  # type: ignore[misc]
    """Standalone Keras rounded an output of one unit, or any under `binary_crossentropy`."""

    def __init__(self, name: str, is_binary: bool = False) -> None:
        super().__init__(self.hits, name)
        self.is_binary = is_binary

    def hits(self, y_true: Any, y_pred: Any) -> Any:
        y_true = ops.cast(fitted(y_true, y_pred), y_pred.dtype)
        if self.is_binary or y_pred.shape[-1] == 1:
            return ops.mean(ops.equal(y_true, ops.round(y_pred)), -1)
        is_sparse = y_true.shape[-1] == 1
        wanted = ops.cast(y_true[..., 0], "int32") if is_sparse else ops.argmax(y_true, -1)
        return ops.cast(ops.equal(wanted, ops.argmax(y_pred, -1)), self.dtype)

    def get_config(self) -> Any:
        return {"name": self.name, "is_binary": self.is_binary}

    @classmethod
    def from_config(cls, config: Any) -> "RoundedAccuracy":
        return cls(**config)


def metrics(given: Any, renamed: Any = None, by_batch_size: bool = False) -> Any:
    """Each function as a `Metric`, and each name as `renamed` has it."""

    def changed(one: Any) -> Any:
        if inspect.isroutine(one):
            return Metric(one, by_batch_size=by_batch_size)
        return (renamed or {}).get(one, one) if isinstance(one, str) else one

    return keras.tree.map_structure(changed, given)


@_saved
class Loss(keras.losses.Loss):  # type: ignore[misc]
    """A function that gets class numbers as `(n, 1)`, and not as floats of shape `(n,)`."""

    def __init__(self, function: Any, keeps_integers: bool = True) -> None:
        self.function, self.keeps_integers = _function(function), keeps_integers
        super().__init__(name=getattr(self.function, "__name__", None))

    def __call__(self, y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
        self.given = keras.backend.standardize_dtype(y_true.dtype)
        return super().__call__(y_true, y_pred, sample_weight)

    def call(self, y_true: Any, y_pred: Any) -> Any:
        if self.keeps_integers and "int" in self.given:
            y_true = ops.cast(y_true, self.given)
        return self.function(*_alike(y_true, y_pred))

    def get_config(self) -> Any:
        return {"function": self.function, "keeps_integers": self.keeps_integers}


class _OtherMean(keras.losses.Loss):  # type: ignore[misc]
    def __init__(self, function: Any) -> None:
        self.function = _function(function)
        super().__init__(getattr(self.function, "__name__", None), self.reduces)

    def call(self, y_true: Any, y_pred: Any) -> Any:
        return self.function(*_alike(y_true, y_pred))

    def get_config(self) -> Any:
        return {"function": self.function}


@_saved
class MeanOverAllSteps(_OtherMean):
    """Before Keras 2.10, masked steps counted in the mean of a loss, as zeros."""

    reduces = "none"

    def __call__(self, y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
        return ops.mean(super().__call__(y_true, y_pred, sample_weight))


@_saved
class MeanOfWeighted(_OtherMean):
    """Before Keras 2.3, a sample whose weight was zero did not count in the mean of a loss."""

    reduces = "sum_over_batch_size"

    def __call__(self, y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
        loss = super().__call__(y_true, y_pred, sample_weight)
        if sample_weight is None:
            return loss
        return loss / ops.mean(ops.cast(ops.not_equal(sample_weight, 0), self.dtype))
