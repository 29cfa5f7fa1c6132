"""The functions of `tf.contrib.eager` that differentiate a Python function."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf

_Function = Callable[..., Any]


def implicit_value_and_gradients(f: _Function) -> _Function:
    """Gives `f`'s value, and (gradient, variable) for each trainable variable that it read."""

    def differentiate(*args: Any, **kwargs: Any) -> tuple[Any, list[tuple[Any, Any]]]:
        with tf.GradientTape() as tape:
            value = f(*args, **kwargs)
        variables = tape.watched_variables()
        if not variables:
            raise ValueError("The function read no variable that can be trained")
        return value, list(zip(tape.gradient(value, variables), variables, strict=True))

    return differentiate


def value_and_gradients_function(
    f: _Function, params: Sequence[int | str] | None = None
) -> _Function:
    """Gives `f`'s value and its gradients by the arguments `params`: places or names, or all."""

    def differentiate(*args: Any, dy: Any = None) -> tuple[Any, list[Any]]:
        places = [
            list(inspect.signature(f).parameters).index(param) if isinstance(param, str) else param
            for param in (range(len(args)) if params is None else params)
        ]
        arguments = list(args)
        with tf.GradientTape() as tape:
            for place in places:
                # A copy, so that one tensor passed twice gets two gradients.
                arguments[place] = tf.identity(arguments[place])
                tape.watch(arguments[place])
            value = f(*arguments)
        weights = None if dy is None else tf.convert_to_tensor(dy)
        return value, tape.gradient(value, [arguments[place] for place in places], weights)

    return differentiate


def implicit_gradients(f: _Function) -> _Function:
    return _without_value(implicit_value_and_gradients(f))


def gradients_function(f: _Function, params: Sequence[int | str] | None = None) -> _Function:
    return _without_value(value_and_gradients_function(f, params))


def _without_value(differentiate: _Function) -> _Function:
    return lambda *args, **kwargs: differentiate(*args, **kwargs)[1]
