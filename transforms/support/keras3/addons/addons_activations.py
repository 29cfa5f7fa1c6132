"""The activations of TensorFlow Addons that Keras 3 lacks, or has with other defaults."""

from typing import Any

import keras
from keras import ops

_saved = keras.saving.register_keras_serializable(package="Addons")


@_saved  # type: ignore[untyped-decorator]
def gelu(x: Any, approximate: bool = True) -> Any:
    return ops.gelu(x, approximate)


@_saved  # type: ignore[untyped-decorator]
def lisht(x: Any) -> Any:
    return x * ops.tanh(x)


@_saved  # type: ignore[untyped-decorator]
def hardshrink(x: Any, lower: float = -0.5, upper: float = 0.5) -> Any:
    return ops.where(ops.logical_or(x < lower, x > upper), x, 0.0)


@_saved  # type: ignore[untyped-decorator]
def softshrink(x: Any, lower: float = -0.5, upper: float = 0.5) -> Any:
    return x - ops.clip(x, lower, upper)


@_saved  # type: ignore[untyped-decorator]
def snake(x: Any, frequency: float = 1) -> Any:
    return x + ops.square(ops.sin(frequency * x)) / frequency
