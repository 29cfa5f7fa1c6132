"""The training operation of `tf.contrib.training`, where a function transforms the gradients."""

from __future__ import annotations

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import tensorflow.compat.v1 as tf

from . import gradient_steps
from .gradient_steps import Gradients

_Transform = Callable[[Gradients], Gradients]


def clip_gradient_norms_fn(max_norm: Any) -> _Transform:
    return lambda gradients: gradient_steps.clip_gradient_norms(gradients, max_norm)


def create_train_op(
    total_loss: tf.Tensor,
    optimizer: tf.train.Optimizer,
    global_step: Any = gradient_steps._DEFAULT_STEP,
    update_ops: Any = None,
    variables_to_train: Any = None,
    transform_grads_fn: _Transform | None = None,
    **kwargs: Any,
) -> tf.Tensor:
    """The other arguments are those of `gradient_steps.create_train_op`."""

    def compute_gradients(*args: Any, **kwargs: Any) -> Any:
        gradients = optimizer.compute_gradients(*args, **kwargs)
        return transform_grads_fn(gradients) if transform_grads_fn else gradients

    transforming = SimpleNamespace(
        compute_gradients=compute_gradients, apply_gradients=optimizer.apply_gradients
    )
    return gradient_steps.create_train_op(
        total_loss, transforming, global_step, update_ops, variables_to_train, **kwargs
    )
