"""`tf.layers`, with its weights in the store under their old names."""

import functools
import math
from collections.abc import Callable
from typing import Any

import tensorflow as tf

from .collected import defer_update
from .store import get_variable, once, variable_scope


def layer_scope(name: Any, default: str, reuse: Any) -> Any:
    return variable_scope(name or (default if reuse else None), default, reuse=reuse)


def _sizes(size: Any, rank: int) -> list[int]:
    return list(size) if hasattr(size, "__len__") else [size] * rank


def _activated(outputs: Any, activation: Any) -> Any:
    function = getattr(tf.nn, activation) if isinstance(activation, str) else activation
    return outputs if function is None else function(outputs)


def dense(
    inputs: Any,
    units: Any,
    activation: Any = None,
    use_bias: bool = True,
    kernel_initializer: Any = None,
    bias_initializer: Any = tf.zeros,
    kernel_regularizer: Any = None,
    bias_regularizer: Any = None,
    *,
    trainable: bool = True,
    name: Any = None,
    reuse: Any = None,
) -> Any:
    inputs = tf.convert_to_tensor(inputs)
    shape, dtype = [inputs.shape[-1], int(units)], inputs.dtype
    with layer_scope(name, "dense", reuse):
        kernel = get_variable(
            "kernel", shape, dtype, kernel_initializer, kernel_regularizer, trainable
        )
        outputs = tf.matmul(inputs, kernel)
        if use_bias:
            outputs += get_variable(
                "bias", shape[1:], dtype, bias_initializer, bias_regularizer, trainable
            )
    return _activated(outputs, activation)


def transposed(inputs: Any, kernel: Any, strides: Any, padding: str) -> Any:
    def grown(size: Any, axis: int) -> Any:
        extra = max(kernel.shape[axis] - strides[axis], 0) if padding == "VALID" else 0
        return None if size is None else size * strides[axis] + extra

    size, depth = tf.shape(inputs), kernel.shape[2]
    shape = [size[0], grown(size[1], 0), grown(size[2], 1), depth]
    outputs = tf.nn.conv2d_transpose(inputs, kernel, shape, strides, padding)
    batch, height, width, _ = inputs.shape
    return tf.ensure_shape(outputs, [batch, grown(height, 0), grown(width, 1), depth])


def _convolution(default: str, rank: int) -> Callable[..., Any]:
    def convolve(
        inputs: Any,
        filters: Any,
        kernel_size: Any,
        strides: Any = 1,
        padding: str = "valid",
        *,
        dilation_rate: Any = 1,
        activation: Any = None,
        use_bias: bool = True,
        kernel_initializer: Any = None,
        bias_initializer: Any = tf.zeros,
        kernel_regularizer: Any = None,
        bias_regularizer: Any = None,
        trainable: bool = True,
        name: Any = None,
        reuse: Any = None,
    ) -> Any:
        inputs, strides, padding = (
            tf.convert_to_tensor(inputs),
            _sizes(strides, rank),
            padding.upper(),
        )
        way = -1 if default.endswith("transpose") else 1
        shape, dtype = (
            _sizes(kernel_size, rank) + [inputs.shape[-1], int(filters)][::way],
            inputs.dtype,
        )
        rates = _sizes(dilation_rate, rank)
        if padding == "CAUSAL":
            inputs, padding = (
                tf.pad(inputs, [[0, 0], [rates[0] * (shape[0] - 1), 0], [0, 0]]),
                "VALID",
            )
        with layer_scope(name, default, reuse):
            kernel = get_variable(
                "kernel", shape, dtype, kernel_initializer, kernel_regularizer, trainable
            )
            if way < 0:
                outputs = transposed(inputs, kernel, strides, padding)
            else:
                outputs = tf.nn.convolution(inputs, kernel, strides, padding, dilations=rates)
            if use_bias:
                outputs += get_variable(
                    "bias", [int(filters)], dtype, bias_initializer, bias_regularizer, trainable
                )
        return _activated(outputs, activation)

    return convolve


conv1d = _convolution("conv1d", 1)
conv2d = _convolution("conv2d", 2)
conv3d = _convolution("conv3d", 3)
conv2d_transpose = _convolution("conv2d_transpose", 2)


def max_pooling(
    inputs: Any, pool_size: Any, strides: Any, padding: str = "valid", *, name: Any = None
) -> Any:
    return tf.nn.max_pool(inputs, pool_size, strides, padding.upper())


def average_pooling(
    inputs: Any, pool_size: Any, strides: Any, padding: str = "valid", *, name: Any = None
) -> Any:
    return tf.nn.avg_pool(inputs, pool_size, strides, padding.upper())


def flatten(inputs: Any, name: Any = None, *, scope: Any = None) -> Any:
    sizes = inputs.shape[1:]
    if sizes.is_fully_defined():
        return tf.reshape(inputs, [-1, math.prod(sizes)])
    return tf.reshape(inputs, [tf.shape(inputs)[0], -1])


def choose(training: Any, then: Callable[[], Any], otherwise: Callable[[], Any]) -> Any:
    if tf.is_tensor(training):
        return tf.cond(tf.cast(training, tf.bool), then, otherwise)
    return then() if training else otherwise()


def dropout(
    inputs: Any,
    rate: Any = 0.5,
    noise_shape: Any = None,
    seed: Any = None,
    training: Any = False,
    name: Any = None,
) -> Any:
    return choose(
        training,
        lambda: tf.nn.dropout(inputs, rate, noise_shape, seed),
        lambda: tf.identity(inputs),
    )


def normalized(
    inputs: Any,
    axis: int,
    weights: Any,
    momentum: Any,
    epsilon: Any,
    training: Any,
    unbiased: bool,
    update: Any,
) -> Any:
    """`weights` are gamma, beta and the moving mean and variance."""
    gamma, beta, *moving = weights
    rank, epsilon = inputs.shape.rank, max(epsilon, 1.001e-5) if unbiased else epsilon
    axes = [it for it in range(rank) if it != axis % rank]
    mean, variance = choose(
        training,
        lambda: list(tf.nn.moments(inputs, axes)),
        lambda: [tf.identity(it) for it in moving],
    )
    count = tf.cast(tf.size(inputs) // tf.size(mean), inputs.dtype)
    seen = mean, variance * count / tf.maximum(count - 1, 1) if unbiased else variance
    share = (1 - momentum) * tf.cast(training, inputs.dtype)
    for average, value in zip(moving, seen, strict=True) if training is not False else ():
        update(
            average,
            lambda average=average, value=value: (average - tf.stop_gradient(value)) * share,
        )
    shape = [1 if it in axes else -1 for it in range(rank)]
    parts = (it if it is None else tf.reshape(it, shape) for it in (mean, variance, beta, gamma))
    return tf.ensure_shape(tf.nn.batch_normalization(inputs, *parts, epsilon), inputs.shape)


class BatchNormalization:
    """On images it averages the unbiased variance. The averages move in `apply_updates`."""

    def __init__(
        self,
        axis: int = -1,
        momentum: Any = 0.99,
        epsilon: float = 1e-3,
        center: bool = True,
        scale: bool = True,
        beta_initializer: Any = tf.zeros,
        gamma_initializer: Any = tf.ones,
        fused: Any = None,
    ) -> None:
        self.settings, self.fused, self.weights = (axis, momentum, epsilon), fused, list[Any]()
        self.starts = scale and gamma_initializer, center and beta_initializer, tf.zeros, tf.ones

    def __call__(self, inputs: Any, training: Any = False) -> Any:
        axis, momentum, epsilon = self.settings
        with tf.init_scope():
            self.weights = self.weights or [
                tf.Variable(start([inputs.shape[axis]], inputs.dtype), place < 2) if start else None
                for place, start in enumerate(self.starts)
            ]
        is_fused = self.fused is not False and inputs.shape.rank == 4 and axis in (1, 3, -1)
        update = functools.partial(defer_update, "")
        return normalized(inputs, axis, self.weights, momentum, epsilon, training, is_fused, update)


def batch_normalization(
    inputs: Any,
    axis: int = -1,
    momentum: Any = 0.99,
    epsilon: float = 1e-3,
    center: bool = True,
    scale: bool = True,
    beta_initializer: Any = tf.zeros,
    gamma_initializer: Any = tf.ones,
    *,
    training: Any = False,
    name: Any = None,
    reuse: Any = None,
    fused: Any = None,
) -> Any:
    """On images it averages the unbiased variance. The averages move in `apply_updates`."""
    like = [inputs.shape[axis]], inputs.dtype
    with layer_scope(name, "batch_normalization", reuse) as scope:
        weights = [
            get_variable("gamma", *like, gamma_initializer) if scale else None,
            get_variable("beta", *like, beta_initializer) if center else None,
            get_variable("moving_mean", *like, tf.zeros, trainable=False),
            get_variable("moving_variance", *like, tf.ones, trainable=False),
        ]
        place = once(lambda: scope.prefix)
    is_fused = fused is not False and inputs.shape.rank == 4 and axis in (1, 3, -1)
    return normalized(
        inputs,
        axis,
        weights,
        momentum,
        epsilon,
        training,
        is_fused,
        lambda *it: defer_update(place, *it),
    )
