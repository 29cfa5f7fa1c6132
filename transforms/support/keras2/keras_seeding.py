"""Standalone Keras took its seeds from NumPy. `keras_standalone` switches these on."""

import copy
from types import SimpleNamespace
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tf_keras.src import backend, initializers
from tf_keras.src.engine import base_layer_v1, training_arrays_v1

from .keras_patching import replaces

_SEEDS = 10_000_000


def seed_from_numpy() -> None:
    """`np.random.seed` decides the initial weights and the dropout masks, as it did."""

    @replaces(base_layer_v1.Layer, "add_weight")
    def add_weight(original: Any, layer: Any, *args: Any, **options: Any) -> Any:
        is_of_keras = getattr(layer, "_keras_style", True)  # and not one of `tf.layers`
        if is_of_keras and options.get("initializer") is not None:
            options["initializer"] = _seeded(initializers.get(options["initializer"]))
        return original(layer, *args, **options)

    @replaces(backend.RandomGenerator, "make_legacy_seed")
    def make_seed(_: Any, generator: Any) -> Any:
        return np.random.randint(_SEEDS) if generator._seed is None else generator._seed


def shuffle_the_last_order() -> None:
    """Each epoch of `fit` shuffles the order of the one before, and not the original one."""

    @replaces(training_arrays_v1, "fit_loop")
    def fit(original: Any, *args: Any, **options: Any) -> Any:
        orders: list[Any] = []

        def shuffle(order: Any) -> None:
            order[:] = orders.pop() if orders else order
            np.random.shuffle(order)
            orders.append(order)

        random = SimpleNamespace(shuffle=shuffle)
        training_arrays_v1.np = SimpleNamespace(**{**vars(np), "random": random})
        return original(*args, **options)


def _seeded(initializer: Any) -> Any:
    if isinstance(initializer, tf.orthogonal_initializer):
        return lambda shape, dtype, **_: tf.constant(_orthogonal(initializer, shape), dtype)
    is_built_in = type(initializer).__module__.startswith(("tensorflow.", "tf_keras."))
    if is_built_in and getattr(initializer, "seed", 0) is None:
        initializer = copy.copy(initializer)
        initializer.seed = np.random.randint(_SEEDS)
    return initializer


def _orthogonal(initializer: Any, shape: Any) -> Any:
    sizes = tf.TensorShape(shape).as_list()
    if initializer.seed is not None:
        np.random.seed(initializer.seed)
    draws = np.random.normal(size=(int(np.prod(sizes[:-1])), sizes[-1]))
    left, _, right = np.linalg.svd(draws, full_matrices=False)
    return initializer.gain * (left if left.shape == draws.shape else right).reshape(sizes)
