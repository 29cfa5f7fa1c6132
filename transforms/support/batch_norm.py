"""Batch normalisation (Ioffe and Szegedy, 2015)."""

from __future__ import annotations

from typing import Any

import tensorflow.compat.v1 as tf

from .arg_scope import add_arg_scope
from .layer_scope import ONES, ZEROS, Function, Layer, Options, Scope, layer_scope
from .layer_utils import constant_value, smart_cond

_INITIALIZERS = {"beta": ZEROS, "gamma": ONES, "moving_mean": ZEROS, "moving_variance": ONES}
_MIN_FUSED_EPSILON = 1.001e-5  # The least that cuDNN took; it held on every device.

_Parameters = dict[str, tf.Variable]
_Result = tuple[tf.Tensor, tf.Tensor, tf.Tensor]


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

        def normalize(training: bool) -> _Result:
            if fuse:
                return _normalize_fused(layer, parameters, epsilon, training)
            return _normalize(layer, parameters, epsilon, training, batch_weights)

        outputs, mean, variance = smart_cond(
            is_training, lambda: normalize(True), lambda: normalize(False)
        )
        may_train = constant_value(is_training) if tf.is_tensor(is_training) else bool(is_training)
        if may_train in (None, True) and (trainable or not as_core):
            if fuse and zero_debias_moving_mean:  # Its counters are then no model variables.
                layer.scope.set_custom_getter(outer_getter)
            with tf.control_dependencies([outputs]):
                updates = [
                    _update(
                        parameters["moving_mean"], mean, decay, is_training, zero_debias_moving_mean
                    ),
                    _update(parameters["moving_variance"], variance, decay, is_training, False),
                ]
            if updates_collections is None:
                with tf.control_dependencies(updates):
                    outputs = tf.identity(outputs)
            else:
                for update in updates:
                    tf.add_to_collections(updates_collections, update)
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
    layer: Layer, parameters: _Parameters, epsilon: float, training: bool
) -> _Result:
    """Unlike `_normalize`, gives the unbiased variance, so the moving variance differs."""
    inputs, channels = layer.inputs, layer.channels
    is_matrix = inputs.shape.rank == 2
    outputs, mean, variance = tf.nn.fused_batch_norm(
        tf.reshape(inputs, [-1, 1, 1, channels]) if is_matrix else inputs,
        parameters["gamma"] if "gamma" in parameters else tf.ones([channels]),
        parameters["beta"] if "beta" in parameters else tf.zeros([channels]),
        None if training else parameters["moving_mean"],
        None if training else parameters["moving_variance"],
        max(epsilon, _MIN_FUSED_EPSILON),
        "NCHW" if layer.channels_first and not is_matrix else "NHWC",
        training,
    )
    if is_matrix:
        outputs = tf.reshape(outputs, tf.shape(inputs))
        outputs.set_shape(inputs.shape)
    return outputs, mean, variance


def _normalize(
    layer: Layer, parameters: _Parameters, epsilon: float, training: bool, weights: tf.Tensor | None
) -> _Result:
    mean, variance = parameters["moving_mean"], parameters["moving_variance"]
    inputs = tf.cast(layer.inputs, mean.dtype.base_dtype)
    rank = inputs.shape.rank
    channel_axis = 1 if layer.channels_first else rank - 1
    axes = [axis for axis in range(rank) if axis != channel_axis]
    if training and weights is None:
        mean, variance = tf.nn.moments(inputs, axes)
    elif training:
        by_example = tf.reshape(weights, [-1] + [1] * (rank - 1))
        mean, variance = tf.nn.weighted_moments(inputs, axes, by_example)

    factors = [mean, variance, parameters.get("beta"), parameters.get("gamma")]
    if layer.channels_first:
        shape = [-1] + [1] * (rank - 2)
        factors = [None if each is None else tf.reshape(each, shape) for each in factors]
    outputs = tf.nn.batch_normalization(inputs, *factors, epsilon)
    return tf.cast(outputs, layer.inputs.dtype), tf.identity(mean), tf.identity(variance)


def _update(
    average: tf.Variable, value: tf.Tensor, decay: Any, is_training: Any, debias: bool
) -> tf.Tensor:
    """Moves `average` towards `value`, in training only."""
    dtype = average.dtype.base_dtype
    rate = tf.cast(1.0 - decay, dtype)
    if debias:
        with tf.variable_scope(average.op.name, reuse=tf.AUTO_REUSE):
            biased = tf.get_variable("biased", average.shape, dtype, ZEROS, trainable=False)
            steps = tf.get_variable("local_step", [], dtype, ZEROS, trainable=False)

    def move() -> tf.Tensor:
        if not debias:
            return tf.assign_sub(average, (average - value) * rate, name="AssignMovingAvg")
        # An average that starts at zero is too small by a known factor (Kingma and Ba, 2014).
        total = tf.assign_sub(biased, (biased - value) * rate)
        unbiased = total / (1 - (1 - rate) ** tf.assign_add(steps, 1))
        return tf.assign(average, unbiased, name="AssignMovingAvg")

    return smart_cond(is_training, move, lambda: tf.identity(average))
