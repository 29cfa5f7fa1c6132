"""Making variables, and the collection of those that belong to the model."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from typing import Any

import tensorflow.compat.v1 as tf

from .arg_scope import add_arg_scope


@add_arg_scope
def variable(
    name: str,
    shape: Any = None,
    dtype: tf.DType | None = None,
    initializer: Any = None,
    regularizer: Callable[..., Any] | None = None,
    trainable: bool = True,
    collections: Iterable[str] | None = None,
    caching_device: Any = None,
    device: Any = None,
    partitioner: Callable[..., Any] | None = None,
    custom_getter: Callable[..., Any] | None = None,
    use_resource: bool | None = None,
    synchronization: tf.VariableSynchronization = tf.VariableSynchronization.AUTO,
    aggregation: tf.VariableAggregation = tf.VariableAggregation.NONE,
) -> tf.Variable:
    """`tf.get_variable` on a device, with defaults from `arg_scope`."""
    scope = tf.get_variable_scope()
    get = functools.partial(custom_getter, reuse=scope.reuse) if custom_getter else tf.get_variable
    if collections is None:
        collections = [tf.GraphKeys.GLOBAL_VARIABLES]
    created: list[tf.Variable] = []
    with tf.device(device or ""):
        result = get(
            name,
            shape=shape,
            dtype=dtype,
            initializer=initializer,
            # Today's get_variable would collect a nameless loss, which no search by scope finds.
            regularizer=created.append,
            trainable=trainable,
            collections=list(dict.fromkeys(collections)),
            caching_device=caching_device,
            partitioner=partitioner,
            use_resource=use_resource,
            synchronization=synchronization,
            aggregation=aggregation,
        )
    if regularizer := regularizer or scope.regularizer:
        for part in created:
            add_penalty(regularizer, part, part.name.partition(":")[0])
    return result


def add_penalty(regularizer: Callable[..., Any], weights: tf.Variable, prefix: str) -> None:
    """Collects the regularisation loss of `weights`, named after `prefix`."""
    with tf.init_scope(), tf.device(weights.device), tf.name_scope(f"{prefix}/Regularizer/"):
        loss = regularizer(weights)
    if loss is not None:
        tf.add_to_collection(tf.GraphKeys.REGULARIZATION_LOSSES, loss)


@add_arg_scope
def model_variable(
    name: str,
    shape: Any = None,
    dtype: tf.DType = tf.float32,
    initializer: Any = None,
    regularizer: Callable[..., Any] | None = None,
    trainable: bool = True,
    collections: Iterable[str] | None = None,
    caching_device: Any = None,
    device: Any = None,
    **options: Any,
) -> tf.Variable:
    """A `variable` that is also in the global and the model variables."""
    return variable(
        name,
        shape=shape,
        dtype=dtype,
        initializer=initializer,
        regularizer=regularizer,
        trainable=trainable,
        collections=[
            *(collections or ()),
            tf.GraphKeys.GLOBAL_VARIABLES,
            tf.GraphKeys.MODEL_VARIABLES,
        ],
        caching_device=caching_device,
        device=device,
        **options,
    )


def add_model_variable(var: tf.Variable) -> None:
    if not any(var is known for known in tf.model_variables()):
        tf.add_to_collection(tf.GraphKeys.MODEL_VARIABLES, var)


def _untrained_variable(
    collection: str,
    initial_value: Any,
    validate_shape: bool = True,
    name: str | None = None,
    use_resource: bool | None = None,
) -> tf.Variable:
    return tf.Variable(
        initial_value,
        trainable=False,
        collections=[collection],
        validate_shape=validate_shape,
        name=name,
        use_resource=use_resource,
    )


local_variable = functools.partial(_untrained_variable, tf.GraphKeys.LOCAL_VARIABLES)
global_variable = functools.partial(_untrained_variable, tf.GraphKeys.GLOBAL_VARIABLES)
