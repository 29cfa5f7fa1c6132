"""Keras 2 trained what was trainable at `compile`. Keras 3 goes by the flags of the moment."""

import weakref
from typing import Any

import keras

_compiled: Any = weakref.WeakKeyDictionary()


def _layers(layer: Any) -> list[Any]:
    """A layer and all below it, each before its children, since its flag sets theirs."""
    held = getattr(layer, "layers", None) or keras.tree.flatten(list(vars(layer).values()))
    children = {id(one): one for one in held if isinstance(one, keras.Layer)}
    return [layer, *(below for child in children.values() for below in _layers(child))]


def _set(model: Any, flags: list[bool]) -> None:
    for layer, trainable in zip(_layers(model), flags, strict=True):
        if layer.trainable != trainable:
            layer.trainable = trainable


def set_trainable(model: Any, trainable: bool) -> None:
    """`model.trainable = ...` no longer reaches the layers of a model whose own flag stays."""
    for layer in _layers(model) if isinstance(model, keras.Layer) else [model]:
        layer.trainable = trainable


def remembered(model: Any) -> Any:
    """Notes which layers are trainable, for `remembered(model).compile(...)`."""
    if isinstance(model, keras.Model):
        _compiled[model] = {id(layer): layer.trainable for layer in _layers(model)}
    return model


class AsCompiled:
    """Stands for a model. During its methods the layers are as trainable as at `compile`."""

    def __init__(self, model: Any) -> None:
        self.model = model

    def __getattr__(self, name: str) -> Any:
        member = getattr(self.model, name)
        if not (isinstance(self.model, keras.Model) and name in ("fit", "train_on_batch")):
            return member

        def train(*args: Any, **kwargs: Any) -> Any:
            layers, then = _layers(self.model), _compiled.get(self.model, {})
            now = [layer.trainable for layer in layers]
            _set(self.model, [then.get(id(layer), layer.trainable) for layer in layers])
            try:
                self.adjust(dict(zip(layers, now, strict=True)))
                return member(*args, **kwargs)
            finally:
                _set(self.model, now)

        return train

    def adjust(self, present: dict[Any, bool]) -> None:
        pass


class AsCompiledStandalone(AsCompiled):
    """In standalone Keras, moving averages went by the flags of the first training step."""

    def adjust(self, present: dict[Any, bool]) -> None:
        for layer, trainable in present.items():
            if isinstance(layer, keras.layers.BatchNormalization) and layer.trainable != trainable:
                layer.trainable = trainable
                for weight in layer.weights[:-2]:
                    weight.trainable = not trainable


def _frozen_penalties(layer: Any) -> list[Any]:
    return [one.regularizer(one.value) for one in layer.non_trainable_weights if one.regularizer]


def losses(layer: Any) -> list[Any]:
    """With the regularizers of frozen weights, which Keras 3 leaves out."""
    return [*layer.losses, *_frozen_penalties(layer)]


def penalized(model: Any) -> Any:
    """Has the regularizers of frozen weights count in its loss, as they did."""
    if isinstance(model, keras.Model) and "compute_loss" not in vars(model):
        compute = model.compute_loss
        model.compute_loss = lambda *a, **k: compute(*a, **k) + sum(_frozen_penalties(model))
    return model
