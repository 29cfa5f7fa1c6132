"""One optimizer for several models. In Keras 3 it serves only the variables of its first step."""

import weakref
from typing import Any

import keras

_moments: Any = weakref.WeakKeyDictionary()
_copies: Any = weakref.WeakKeyDictionary()


def share(optimizer: Any, afresh: bool = False) -> Any:
    """The optimizer at first, and then a copy with the same rate and count of steps.

    A variable keeps its moments, unless each use starts `afresh`, as in standalone Keras.
    """
    if not isinstance(optimizer, keras.Optimizer):
        return optimizer
    copy = optimizer
    if optimizer in _moments:
        copy = optimizer.from_config(optimizer.get_config())
        copy._variables.clear()
        copy._iterations, copy._learning_rate = optimizer._iterations, optimizer._learning_rate
    moments, add = _moments.setdefault(optimizer, {}), copy.add_variable_from_reference

    def add_once(variable: Any, name: Any = None, initializer: Any = "zeros") -> Any:
        key = id(variable), name
        if afresh or key not in moments:
            moments[key] = add(variable, name, initializer), variable
        elif copy is not optimizer:
            copy._track_variable(moments[key][0])
        return moments[key][0]

    copy.add_variable_from_reference = add_once
    return copy


def apply_gradients(optimizer: Any, pairs: Any) -> Any:
    """Each set of variables gets its `share`."""
    import tensorflow as tf

    pairs = list(pairs)
    if not isinstance(optimizer, keras.Optimizer):
        return optimizer.apply_gradients(pairs)
    copies, key = _copies.setdefault(optimizer, {}), tuple(id(variable) for _, variable in pairs)
    if key not in copies:
        with tf.init_scope():
            copies[key] = share(optimizer)
    return copies[key].apply_gradients(pairs)
