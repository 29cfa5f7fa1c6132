"""Changing gradients before they are applied, and the training operation of slim."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import tensorflow.compat.v1 as tf

Gradients = list[tuple[Any, tf.Variable]]

_DEFAULT_STEP: Any = object()


def values_of(gradient: tf.Tensor | tf.IndexedSlices) -> tf.Tensor:
    return gradient.values if isinstance(gradient, tf.IndexedSlices) else gradient


def map_values(change: Callable[[tf.Tensor], tf.Tensor], gradient: Any) -> Any:
    """Changes a gradient that may be sparse, or None."""
    if isinstance(gradient, tf.IndexedSlices):
        return tf.IndexedSlices(change(gradient.values), gradient.indices, gradient.dense_shape)
    return None if gradient is None else change(gradient)


def scaled(gradient: Any, factor: Any) -> Any:
    return map_values(lambda values: values * tf.cast(factor, values.dtype), gradient)


def after(operations: Iterable[Any], tensor: tf.Tensor) -> tf.Tensor:
    """`tensor`, given only once the operations have run."""
    with tf.control_dependencies(list(operations)):
        return tf.identity(tensor, name="control_dependency")


def clip_gradient_norms(gradients_to_variables: Gradients, max_norm: Any) -> Gradients:
    """Clips each gradient by its own norm."""
    return [
        (map_values(lambda values: tf.clip_by_norm(values, max_norm), gradient), var)
        for gradient, var in gradients_to_variables
    ]


def multiply_gradients(
    grads_and_vars: Gradients, gradient_multipliers: Mapping[Any, Any]
) -> Gradients:
    """Scales the gradients of the variables that are keys, themselves or by `op.name`."""
    result = []
    for gradient, var in grads_and_vars:
        factor = gradient_multipliers.get(var, gradient_multipliers.get(var.op.name))
        if factor is not None and gradient is None:
            raise ValueError(f"{var.op.name} has a multiplier but no gradient")
        result.append((gradient if factor is None else scaled(gradient, factor), var))
    return result


def add_gradients_summaries(grads_and_vars: Gradients) -> list[tf.Tensor]:
    summaries = []
    for gradient, var in grads_and_vars:
        if gradient is not None:
            values = values_of(gradient)
            summaries += [
                tf.summary.histogram(f"{var.op.name}/gradient", values),
                tf.summary.scalar(f"{var.op.name}/gradient_norm", tf.global_norm([values])),
            ]
    return summaries


def create_train_op(
    total_loss: tf.Tensor,
    optimizer: tf.train.Optimizer,
    global_step: tf.Variable | None = _DEFAULT_STEP,
    update_ops: Iterable[Any] | None = None,
    variables_to_train: list[tf.Variable] | None = None,
    clip_gradient_norm: float = 0,
    summarize_gradients: bool = False,
    gate_gradients: int = tf.train.Optimizer.GATE_OP,
    aggregation_method: Any = None,
    colocate_gradients_with_ops: bool = False,
    gradient_multipliers: Mapping[Any, Any] | None = None,
    check_numerics: bool = True,
) -> tf.Tensor:
    """The loss, as a tensor that also runs the update operations and one step of `optimizer`."""
    if global_step is _DEFAULT_STEP:
        global_step = tf.train.get_or_create_global_step()
    updates = tf.get_collection(tf.GraphKeys.UPDATE_OPS) if update_ops is None else list(update_ops)
    if updates:
        total_loss = after(updates, total_loss)
    gradients = optimizer.compute_gradients(
        total_loss,
        tf.trainable_variables() if variables_to_train is None else variables_to_train,
        gate_gradients=gate_gradients,
        aggregation_method=aggregation_method,
        colocate_gradients_with_ops=colocate_gradients_with_ops,
    )
    if gradient_multipliers:
        with tf.name_scope("multiply_grads"):
            gradients = multiply_gradients(gradients, gradient_multipliers)
    if clip_gradient_norm > 0:
        with tf.name_scope("clip_grads"):
            gradients = clip_gradient_norms(gradients, clip_gradient_norm)
    if summarize_gradients:
        with tf.name_scope("summarize_grads"):
            for gradient, var in gradients:
                if gradient is not None:
                    tf.summary.histogram(f"{var.op.name}_gradient", values_of(gradient))
                    tf.summary.scalar(f"{var.op.name}_gradient_norm", tf.global_norm([gradient]))
    step = optimizer.apply_gradients(gradients, global_step=global_step)
    with tf.name_scope("train_op"):
        if check_numerics:
            total_loss = tf.check_numerics(total_loss, "The loss has stopped being finite")
        train_op = after([step], total_loss)
    tf.add_to_collection(tf.GraphKeys.TRAIN_OP, train_op)
    return train_op
