"""Applying one kind of layer several times, in numbered scopes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf


def _chain(
    inputs: tf.Tensor,
    layer: Callable[..., tf.Tensor],
    calls: Sequence[Sequence[Any]],
    default_scope: str,
    scope: str | None = None,
    **kwargs: Any,
) -> tf.Tensor:
    function = layer if hasattr(layer, "__name__") else getattr(layer, "func", None)
    prefix = scope or getattr(function, "__name__", default_scope.lower())
    with tf.variable_scope(scope, default_scope, [inputs]):
        outputs = tf.convert_to_tensor(inputs)
        for number, args in enumerate(calls, 1):
            outputs = layer(outputs, *args, **kwargs, scope=f"{prefix}_{number}")
        return outputs


def repeat(
    inputs: tf.Tensor, repetitions: int, layer: Callable[..., tf.Tensor], *args: Any, **kwargs: Any
) -> tf.Tensor:
    """Calls `layer` again and again with the same arguments, in SCOPE/SCOPE_1, SCOPE/SCOPE_2..."""
    return _chain(inputs, layer, [args] * repetitions, "Repeat", **kwargs)


def stack(
    inputs: tf.Tensor, layer: Callable[..., tf.Tensor], stack_args: Sequence[Any], **kwargs: Any
) -> tf.Tensor:
    """Calls `layer` once for each item of `stack_args`: an argument, or a sequence of them."""
    calls = [args if isinstance(args, list | tuple) else [args] for args in stack_args]
    return _chain(inputs, layer, calls, "Stack", **kwargs)
