"""The steps that layers with weights have in common."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import tensorflow.compat.v1 as tf

from ..framework.variables import add_penalty, model_variable
from .initializers import xavier_initializer
from .layer_utils import collect_named_outputs, get_variable_collections

Function = Callable[..., Any] | None
Scope: TypeAlias = str | tf.VariableScope | None
Options = Mapping[str, Any] | None

XAVIER = xavier_initializer()
ZEROS = tf.zeros_initializer()
ONES = tf.ones_initializer()

_STORED_NAMES = {
    "kernel": "weights",
    "bias": "biases",
    "depthwise_kernel": "depthwise_weights",
    "pointwise_kernel": "pointwise_weights",
}
_GETTER_OPTIONS = (
    *("shape", "dtype", "initializer", "regularizer", "trainable", "collections"),
    *("caching_device", "partitioner", "use_resource", "synchronization", "aggregation"),
)


def is_channels_first(data_format: str | None) -> bool:
    if data_format not in (None, "NWC", "NHWC", "NDHWC", "NCW", "NCHW", "NCDHW"):
        raise ValueError(f"This layer cannot lay its axes out as {data_format!r}")
    return data_format is not None and data_format.startswith("NC")


def _get_model_variable(getter: Callable[..., Any], name: str, **options: Any) -> tf.Variable:
    """Also reaches the variables that a layer's normaliser or activation makes."""
    folder, slash, leaf = name.rpartition("/")
    kept = {key: options[key] for key in _GETTER_OPTIONS if key in options}
    return model_variable(
        folder + slash + _STORED_NAMES.get(leaf, leaf), custom_getter=getter, **kept
    )


@dataclass
class Layer:
    """A layer under construction, inside its variable scope."""

    inputs: tf.Tensor
    scope: tf.VariableScope
    trainable: bool
    variables_collections: Any
    outputs_collections: Any
    channels_first: bool

    @property
    def channels(self) -> int:
        size = self.inputs.shape.as_list()[1 if self.channels_first else -1]
        if size is None:
            raise ValueError(f"{self.scope.name}: the number of input channels must be known")
        return int(size)

    def variable(
        self, name: str, shape: Any, initializer: Any, regularizer: Function = None, **options: Any
    ) -> tf.Variable:
        inherited = self.scope.regularizer

        def regularize(weights: tf.Variable) -> tf.Tensor | None:
            # The layer's penalty comes on top of that of the variable scope.
            if regularizer:
                add_penalty(regularizer, weights, self.scope.original_name_scope + name)
            return inherited(weights) if inherited else None

        if isinstance(initializer, str):
            initializer = tf.keras.initializers.get(initializer)
        options = {"dtype": self.inputs.dtype.base_dtype, "trainable": self.trainable, **options}
        made = tf.get_variable(
            name, shape, initializer=initializer, regularizer=regularize, **options
        )
        kind = _STORED_NAMES.get(name, name).removeprefix("depthwise_").removeprefix("pointwise_")
        for collection in get_variable_collections(self.variables_collections, kind) or ():
            if not any(made is known for known in tf.get_collection_ref(collection)):
                tf.add_to_collection(collection, made)
        return made

    def add_bias(self, outputs: tf.Tensor, initializer: Any, regularizer: Function) -> tf.Tensor:
        size = outputs.shape[1 if self.channels_first else -1]
        bias = self.variable("bias", [size], initializer, regularizer)
        return tf.nn.bias_add(outputs, bias, "NCHW" if self.channels_first else "NHWC")

    def normalize_or_add_bias(
        self,
        outputs: tf.Tensor,
        normalizer_fn: Function,
        normalizer_params: Options,
        biases_initializer: Any,
        biases_regularizer: Function,
    ) -> tf.Tensor:
        if normalizer_fn is not None:
            return normalizer_fn(outputs, **(normalizer_params or {}))
        if biases_initializer is None:
            return outputs
        return self.add_bias(outputs, biases_initializer, biases_regularizer)

    def finish(self, outputs: tf.Tensor, activation_fn: Function) -> tf.Tensor:
        if activation_fn is not None:
            outputs = activation_fn(outputs)
        return collect_named_outputs(self.outputs_collections, self.scope.name, outputs)


@contextlib.contextmanager
def layer_scope(
    inputs: tf.Tensor,
    scope: Scope,
    default_name: str,
    reuse: Any,
    trainable: bool,
    variables_collections: Any,
    outputs_collections: Any,
    data_format: str | None = None,
) -> Iterator[Layer]:
    """Opens a scope in which each variable is a model variable, named as checkpoints have it."""
    with tf.variable_scope(
        scope, default_name, [inputs], reuse=reuse, custom_getter=_get_model_variable
    ) as opened:
        yield Layer(
            tf.convert_to_tensor(inputs),
            opened,
            trainable,
            variables_collections,
            outputs_collections,
            is_channels_first(data_format),
        )
