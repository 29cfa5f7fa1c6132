"""Weights in the order of Keras 2, which differs for layers that hold layers."""

from typing import Any

import keras


def _weights(layer: Any) -> list[Any]:
    """A layer has its trainable weights first. A model has those of its layers before its own."""
    if not isinstance(layer, keras.Model):
        return [*layer.trainable_weights, *layer.non_trainable_weights]
    below = [weight for child in layer.layers for weight in _weights(child)]
    return list({id(weight): weight for weight in (*below, *layer.weights)}.values())


def _standalone_weights(layer: Any) -> list[Any]:
    """In standalone Keras, a model inside a model counts as a layer."""
    parts = layer.layers if isinstance(layer, keras.Model) else [layer]
    return [one for part in parts for one in (*part.trainable_weights, *part.non_trainable_weights)]


def get_weights(layer: Any, order: Any = _weights) -> Any:
    if not isinstance(layer, keras.Layer):
        return layer.get_weights()
    return [weight.numpy() for weight in order(layer)]


def set_weights(layer: Any, weights: Any, order: Any = _weights) -> None:
    if not isinstance(layer, keras.Layer):
        layer.set_weights(weights)
        return
    for weight, value in zip(order(layer), weights, strict=True):
        weight.assign(value)


def standalone_get_weights(layer: Any) -> Any:
    return get_weights(layer, _standalone_weights)


def standalone_set_weights(layer: Any, weights: Any) -> None:
    set_weights(layer, weights, _standalone_weights)
