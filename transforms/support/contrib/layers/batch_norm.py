"""Batch normalisation (Ioffe and Szegedy, 2015)."""

from __future__ import annotations

from typing import Any

import tensorflow.compat.v1 as tf

from ..framework.arg_scope import add_arg_scope
from .layer_scope import ONES, ZEROS, Function, Layer, Options, Scope, layer_scope
from .layer_utils import constant_value, smart_cond
from .moving_averages import MovingAverages, mover

_INITIALIZERS = {"beta": ZEROS, "gamma": ONES, "moving_mean": ZEROS, "moving_variance": ONES}
_MIN_FUSED_EPSILON = 1.001e-5  # The least that cuDNN took; it held on every device.

_Parameters = dict[str, tf.Variable]


@add_arg_scope
def batch_norm(
    inputs: tf.Tensor,
    decay: Any = 0.999,
    center: bool = True,
    scale: bool = False,
    epsilon: float = 0.001,
    activation_fn: Function = None,
    param_initializers: Options = None,
    param_regularizers: Options = None,
    updates_collections: Any = tf.GraphKeys.UPDATE_OPS,
    is_training: Any = True,
    reuse: Any = None,
    variables_collections: Any = None,
    outputs_collections: Any = None,
    trainable: bool = True,
    batch_weights: tf.Tensor | None = None,
    fused: bool | None = None,
    data_format: str = "NHWC",
    zero_debias_moving_mean: bool = False,
    scope: Scope = None,
    renorm: bool = False,
    renorm_clipping: Options = None,
    renorm_decay: float = 0.99,
    adjustment: Function = None,
) -> tf.Tensor:
    """Normalises by the batch's moments in training, and by their moving averages otherwise.

    The operations that move the averages go to `updates_collections`; if that is None, they run
    whenever the output is computed.
    """
    outer_getter = tf.get_variable_scope().custom_getter
    with layer_scope(
        inputs,
        scope,
        "BatchNorm",
        reuse,
        trainable,
        variables_collections,
        outputs_collections,
        data_format,
    ) as layer:
        initializers = {**_INITIALIZERS, **(param_initializers or {})}
        regularizers = param_regularizers or {}
        if renorm or adjustment:
            if updates_collections != tf.GraphKeys.UPDATE_OPS:
                raise ValueError("renorm and adjustment need the default updates_collections")
            core = tf.layers.BatchNormalization(
                *(1 if layer.channels_first else -1, decay, epsilon, center, scale),
                *(initializers[name] for name in _INITIALIZERS),
                *(regularizers.get("beta"), regularizers.get("gamma")),
                renorm=renorm,
                renorm_clipping=renorm_clipping,
                renorm_momentum=renorm_decay,
                adjustment=adjustment,
                trainable=trainable,
            )
            outputs = core(layer.inputs, training=is_training, scope=layer.scope)
            return layer.finish(outputs, activation_fn)

        rank = layer.inputs.shape.rank
        fuse = fused in (None, True) and batch_weights is None and rank in (2, 4)
        # In this case tf.contrib acted as tf.layers does: gamma first, and no updates if frozen.
        as_core = (
            updates_collections == tf.GraphKeys.UPDATE_OPS
            and batch_weights is None
            and not zero_debias_moving_mean
            and not (fuse and rank == 2)
        )
        learned = ["beta"] * bool(center) + ["gamma"] * bool(scale)
        parameters = _make_parameters(
            layer, learned[::-1] if as_core else learned, initializers, regularizers
        )

        may_train = constant_value(is_training) if tf.is_tensor(is_training) else bool(is_training)
        if fuse and zero_debias_moving_mean:  # Its counters are then no model variables.
            layer.scope.set_custom_getter(outer_getter)
        movers = []
        if may_train in (None, True) and (trainable or not as_core):
            movers = [
                mover(parameters["moving_mean"], decay, zero_debias_moving_mean),
                mover(parameters["moving_variance"], decay),
            ]
        averages = MovingAverages(movers, is_training, updates_collections)
        if fuse:
            outputs = _normalize_fused(layer, parameters, epsilon, averages)
        else:
            outputs = _normalize(layer, parameters, epsilon, averages, batch_weights)
        return layer.finish(outputs, activation_fn)


def _make_parameters(
    layer: Layer, learned: list[str], initializers: Any, regularizers: Any
) -> _Parameters:
    dtype = tf.float64 if layer.inputs.dtype.base_dtype == tf.float64 else tf.float32
    shape = [layer.channels]
    parameters = {
        name: layer.variable(name, shape, initializers[name], regularizers.get(name), dtype=dtype)
        for name in learned
    }
    with tf.variable_scope(layer.scope, auxiliary_name_scope=False) as whole:
        whole.set_partitioner(None)
        for name in ("moving_mean", "moving_variance"):
            parameters[name] = layer.variable(
                name, shape, initializers[name], dtype=dtype, trainable=False
            )
    return parameters


def _normalize_fused(
    layer: Layer, parameters: _Parameters, epsilon: float, averages: MovingAverages
) -> tf.Tensor:
    """Unlike `_normalize`, tracks the unbiased variance."""
    channels, is_matrix = layer.channels, layer.inputs.shape.rank == 2
    inputs = tf.reshape(layer.inputs, [-1, 1, 1, channels]) if is_matrix else layer.inputs

    def normalize(training: bool) -> Any:
        return tf.nn.fused_batch_norm(
            inputs,
            parameters["gamma"] if "gamma" in parameters else tf.ones([channels]),
            parameters["beta"] if "beta" in parameters else tf.zeros([channels]),
            None if training else parameters["moving_mean"],
            None if training else parameters["moving_variance"],
            max(epsilon, _MIN_FUSED_EPSILON),
            "NCHW" if layer.channels_first and not is_matrix else "NHWC",
            training,
        )

    outputs, *moments = smart_cond(
        averages.is_training, lambda: normalize(True), lambda: normalize(False)
    )
    outputs = averages.track(moments, outputs)
    if is_matrix:
        outputs = tf.reshape(outputs, tf.shape(layer.inputs))
        outputs.set_shape(layer.inputs.shape)
    return outputs


def _normalize(
    layer: Layer,
    parameters: _Parameters,
    epsilon: float,
    averages: MovingAverages,
    weights: tf.Tensor | None,
) -> tf.Tensor:
    stored = parameters["moving_mean"], parameters["moving_variance"]
    inputs = tf.cast(layer.inputs, stored[0].dtype.base_dtype)
    rank = inputs.shape.rank
    channel_axis = 1 if layer.channels_first else rank - 1
    axes = [axis for axis in range(rank) if axis != channel_axis]

    def of_batch() -> Any:
        if weights is None:
            return tf.nn.moments(inputs, axes)
        return tf.nn.weighted_moments(inputs, axes, tf.reshape(weights, [-1] + [1] * (rank - 1)))

    moments = smart_cond(averages.is_training, of_batch, lambda: tuple(map(tf.identity, stored)))
    mean = averages.track(moments, moments[0])
    factors = [mean, moments[1], parameters.get("beta"), parameters.get("gamma")]
    if layer.channels_first:
        shape = [-1] + [1] * (rank - 2)
        factors = [None if each is None else tf.reshape(each, shape) for each in factors]
    return tf.cast(tf.nn.batch_normalization(inputs, *factors, epsilon), layer.inputs.dtype)
