"""`tf.contrib.eager.Network` and `Sequential`: layers whose variables are named after them."""

from __future__ import annotations

import inspect
from collections.abc import Iterable
from typing import Any

import tensorflow.compat.v1 as tf


class Network(tf.layers.Layer):  # type: ignore[misc]
    """A subclass hands each of its layers to `track_layer`, and defines `call`."""

    def __init__(self, name: str | None = None) -> None:
        super().__init__(name=name)
        self.layers: list[Any] = []

    def track_layer(self, layer: Any) -> Any:
        self.layers.append(layer)
        return layer

    @property
    def trainable_weights(self) -> list[Any]:
        return [weight for layer in self.layers for weight in layer.trainable_weights]

    @property
    def non_trainable_weights(self) -> list[Any]:
        return [weight for layer in self.layers for weight in layer.non_trainable_weights]

    def build(self, input_shape: Any) -> None:
        # Layers of one kind are numbered in the order of tracking, not in that of their calls.
        for layer in self.layers:
            layer._set_scope(None)
        super().build(input_shape)


class Sequential(Network):
    """Calls layers and functions in turn, with `training` for those that take it."""

    def __init__(self, layers_funcs: Iterable[Any] | None = None, name: str | None = None) -> None:
        super().__init__(name)
        self._steps: list[Any] = []
        for step in layers_funcs or ():
            self.add(step)

    def add(self, layer_func: Any) -> None:
        if isinstance(layer_func, tf.layers.Layer):
            self.track_layer(layer_func)
        self._steps.append(layer_func)

    def call(self, inputs: Any, training: Any = None) -> Any:
        for step in self._steps:
            parameters = inspect.signature(getattr(step, "call", step)).parameters
            is_told = training is not None and "training" in parameters
            inputs = step(inputs, training=training) if is_told else step(inputs)
        return inputs
