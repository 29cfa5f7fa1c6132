"""Convolutions, plain and transposed, over one to three spatial axes."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from ..framework.arg_scope import add_arg_scope
from .layer_scope import XAVIER, ZEROS, Function, Layer, Options, Scope, layer_scope
from .layer_utils import n_positive_integers


def _convolve(
    inputs: tf.Tensor,
    num_outputs: int,
    kernel_size: Any,
    stride: Any = 1,
    padding: str = "SAME",
    data_format: str | None = None,
    rate: Any = 1,
    activation_fn: Function = tf.nn.relu,
    normalizer_fn: Function = None,
    normalizer_params: Options = None,
    weights_initializer: Any = XAVIER,
    weights_regularizer: Function = None,
    biases_initializer: Any = ZEROS,
    biases_regularizer: Function = None,
    reuse: Any = None,
    variables_collections: Any = None,
    outputs_collections: Any = None,
    trainable: bool = True,
    scope: Scope = None,
) -> tf.Tensor:
    """Convolves with `weights`, then normalises or adds `biases`, then activates."""
    with layer_scope(
        inputs,
        scope,
        "Conv",
        reuse,
        trainable,
        variables_collections,
        outputs_collections,
        data_format,
    ) as layer:
        rank = layer.inputs.shape.rank - 2
        shape = [*n_positive_integers(rank, kernel_size), layer.channels, int(num_outputs)]
        outputs = tf.nn.convolution(
            layer.inputs,
            layer.variable("kernel", shape, weights_initializer, weights_regularizer),
            padding.upper(),
            n_positive_integers(rank, stride),
            n_positive_integers(rank, rate),
            name="conv1d" if rank == 1 else f"Conv{rank}D",
            data_format=_data_format(layer),
        )
        outputs = layer.normalize_or_add_bias(
            outputs, normalizer_fn, normalizer_params, biases_initializer, biases_regularizer
        )
        return layer.finish(outputs, activation_fn)


def _convolve_transposed(
    inputs: tf.Tensor,
    num_outputs: int,
    kernel_size: Any,
    stride: Any = 1,
    padding: str = "SAME",
    data_format: str | None = None,
    activation_fn: Function = tf.nn.relu,
    normalizer_fn: Function = None,
    normalizer_params: Options = None,
    weights_initializer: Any = XAVIER,
    weights_regularizer: Function = None,
    biases_initializer: Any = ZEROS,
    biases_regularizer: Function = None,
    reuse: Any = None,
    variables_collections: Any = None,
    outputs_collections: Any = None,
    trainable: bool = True,
    scope: Scope = None,
) -> tf.Tensor:
    """The transpose of a convolution, which enlarges each spatial axis by its stride."""
    rank = tf.convert_to_tensor(inputs).shape.rank - 2
    with layer_scope(
        inputs,
        scope,
        f"Conv{rank}d_transpose",
        reuse,
        trainable,
        variables_collections,
        outputs_collections,
        data_format,
    ) as layer:
        shape = [*n_positive_integers(rank, kernel_size), int(num_outputs), layer.channels]
        weights = layer.variable("kernel", shape, weights_initializer, weights_regularizer)
        outputs = _upsample(layer, weights, n_positive_integers(rank, stride), padding.upper())
        outputs = layer.normalize_or_add_bias(
            outputs, normalizer_fn, normalizer_params, biases_initializer, biases_regularizer
        )
        return layer.finish(outputs, activation_fn)


def _data_format(layer: Layer) -> str:
    space = "DHW"[5 - layer.inputs.shape.rank :]
    return f"NC{space}" if layer.channels_first else f"N{space}C"


def _upsample(
    layer: Layer, weights: tf.Variable, strides: tuple[int, ...], padding: str
) -> tf.Tensor:
    *kernel, depth, _ = weights.shape.as_list()

    def enlarged(shape: list[Any]) -> list[Any]:
        space = shape[2:] if layer.channels_first else shape[1:-1]
        sizes = [
            None if size is None else size * step + (max(width - step, 0) * (padding == "VALID"))
            for size, width, step in zip(space, kernel, strides, strict=True)
        ]
        return [shape[0], depth, *sizes] if layer.channels_first else [shape[0], *sizes, depth]

    outputs = tf.nn.conv_transpose(
        layer.inputs,
        weights,
        tf.stack(enlarged(tf.unstack(tf.shape(layer.inputs)))),
        list(strides),
        padding,
        _data_format(layer),
        name=f"conv{len(kernel)}d_transpose",
    )
    outputs.set_shape(enlarged(layer.inputs.shape.as_list()))
    return outputs


def _named(name: str, build: Callable[..., tf.Tensor]) -> Callable[..., tf.Tensor]:
    """Each name has its own `arg_scope` defaults, and `repeat` names its scopes after it."""

    @functools.wraps(build)
    def layer(*args: Any, **kwargs: Any) -> tf.Tensor:
        return build(*args, **kwargs)

    layer.__name__ = layer.__qualname__ = name
    return add_arg_scope(layer)


convolution = _named("convolution", _convolve)
conv1d = convolution1d = _named("convolution1d", _convolve)
conv2d = convolution2d = _named("convolution2d", _convolve)
conv3d = convolution3d = _named("convolution3d", _convolve)
conv2d_transpose = convolution2d_transpose = _named("convolution2d_transpose", _convolve_transposed)
conv3d_transpose = convolution3d_transpose = _named("convolution3d_transpose", _convolve_transposed)
