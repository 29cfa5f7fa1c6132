"""Reads an optimizer's state out of a checkpoint that Keras 2 wrote."""

import os
import warnings
from typing import Any

import keras
import tensorflow as tf

VALUE = "/.ATTRIBUTES/VARIABLE_VALUE"
# Before 2.11, each weight had slots. These are the lists that hold them now.
_SLOTS = {
    "m": ("_momentums", "_m"),
    "v": ("_velocities", "_u"),
    "vhat": ("_velocity_hats",),
    "momentum": ("momentums", "_momentums"),
    "rms": ("_velocities",),
    "mg": ("_average_gradients",),
    "accumulator": ("_accumulators",),
    "accum_grad": ("_accumulated_grads",),
    "accum_var": ("_accumulated_delta_vars",),
}


def is_of_keras_2(path: Any, name: str) -> bool:
    """Keras 3 has the count of steps and the rate first among its `_variables`."""
    shapes = dict(tf.train.list_variables(os.fspath(path)))
    marks = "iter", "_current_learning_rate"
    return any(f"{name}/{mark}{VALUE}" in shapes for mark in marks) or (
        f"{name}/_iterations{VALUE}" in shapes and f"{name}/_variables/1{VALUE}" in shapes
    )


def restore(optimizer: Any, path: Any, name: str, weights: Any) -> None:
    """Its moments follow once it is built. `weights()` gives the weights by their keys."""
    reader = tf.train.load_checkpoint(os.fspath(path))

    def assign(variable: Any, *keys: str) -> None:
        for key in (it for it in keys if reader.has_tensor(it + VALUE)):
            if isinstance(variable, keras.Variable):
                value = reader.get_tensor(key + VALUE)
                if value.shape != tuple(variable.shape):
                    raise ValueError(f"{key} in {path} is of another optimizer")
                variable.assign(value)

    def restore_moments() -> None:
        apart = optimizer._iterations, optimizer._learning_rate
        listed = (it for it in optimizer.variables if all(it is not one for one in apart))
        for place, moment in enumerate(listed, 1):
            assign(moment, f"{name}/_variables/{place}")
        for product in getattr(optimizer, "products", ()):
            assign(product, f"{name}/momentum_cache")
        known, is_whole = weights(), True
        for key in reader.get_variable_to_shape_map():
            owner, _, slot = key.removesuffix(VALUE).partition(f"/.OPTIMIZER_SLOT/{name}/")
            lists = [getattr(optimizer, it, None) for it in _SLOTS.get(slot, ())]
            is_whole &= not slot or owner in known
            for moments in filter(None, lists if owner in known else ()):
                if any(known[owner] is it for it in optimizer._trainable_variables):
                    index = optimizer._get_variable_index(known[owner])
                    assign(moments[index], key.removesuffix(VALUE))
        if not is_whole:
            warnings.warn(f"some moments in {path} belong to no weight", stacklevel=2)

    def build_and_restore(variables: Any, build: Any = optimizer.build) -> None:
        build(variables)
        optimizer.build = build
        with tf.init_scope():
            restore_moments()

    assign(optimizer._iterations, f"{name}/iter", f"{name}/_iterations")
    assign(optimizer._learning_rate, f"{name}/learning_rate", f"{name}/_learning_rate")
    if optimizer.built:
        restore_moments()
    else:
        optimizer.build = build_and_restore
