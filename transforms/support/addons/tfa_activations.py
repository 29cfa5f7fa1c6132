"""In place of `tensorflow_addons.activations`."""

from typing import Any

import tensorflow as tf


def gelu(x: Any, approximate: bool = True) -> Any:
    return tf.nn.gelu(x, approximate)


def mish(x: Any) -> Any:
    return x * tf.tanh(tf.nn.softplus(x))


def lisht(x: Any) -> Any:
    return x * tf.tanh(x)


def tanhshrink(x: Any) -> Any:
    return x - tf.tanh(x)


def hardshrink(x: Any, lower: float = -0.5, upper: float = 0.5) -> Any:
    return tf.where((x < lower) | (x > upper), x, tf.zeros_like(x))


def softshrink(x: Any, lower: float = -0.5, upper: float = 0.5) -> Any:
    return x - tf.clip_by_value(x, lower, upper)


def snake(x: Any, frequency: float = 1) -> Any:
    return x + tf.sin(frequency * x) ** 2 / frequency
