"""How standalone Keras averaged losses and statistics. `keras_standalone` switches these on."""

from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.training import moving_averages
from tf_keras.src import backend
from tf_keras.src.engine import base_layer_v1
from tf_keras.src.utils import losses_utils

from .keras_patching import replaces

BatchNormalization = tf.keras.layers.BatchNormalization


def skip_zero_weights() -> None:
    """A weighted loss is divided by the number of samples whose weight is not zero."""

    @replaces(losses_utils, "apply_valid_mask")
    def apply_mask(original: Any, losses: Any, weights: Any, mask: Any, reduction: Any) -> Any:
        if weights is not None and weights is not mask:
            weights = tf.cast(weights, losses.dtype)
            counted = tf.reduce_mean(tf.cast(tf.not_equal(weights, 0), losses.dtype))
            weights = tf.math.divide_no_nan(weights, counted)
        return original(losses, weights, mask, reduction)


def sum_activity_losses() -> None:
    """An activity regularizer's loss is not divided by the size of the batch."""

    @replaces(base_layer_v1.Layer, "_handle_activity_regularization")
    def regularize(_: Any, layer: Any, inputs: Any, outputs: Any) -> None:
        if layer.activity_regularizer:
            for output in tf.nest.flatten(outputs):
                layer.add_loss(layer.activity_regularizer(output), inputs=inputs)


def clip_probabilities() -> None:
    """Cross-entropy works on the clipped output, and never looks for the logits behind it."""

    @replaces(backend, "_get_logits")
    def get_logits(_: Any, output: Any, from_logits: bool, activation: str, name: str) -> Any:
        if from_logits or activation != "Sigmoid":
            return output, from_logits
        clipped = tf.clip_by_value(output, backend.epsilon(), 1 - backend.epsilon())
        return tf.log(clipped / (1 - clipped)), True


def correct_moving_variance() -> None:
    """The moving variance follows the variance of the sample, n / (n - 1) times the batch's."""

    @replaces(BatchNormalization, "call")
    def call(original: Any, layer: Any, inputs: Any, *args: Any, **kwargs: Any) -> Any:
        count = tf.cast(tf.size(inputs), layer.dtype) / layer.moving_mean.shape.num_elements()
        layer._variance_factor = count / (count - (1 + layer.epsilon))
        return original(layer, inputs, *args, **kwargs)

    @replaces(BatchNormalization, "_assign_moving_average")
    def assign(original: Any, layer: Any, variable: Any, value: Any, *rest: Any) -> Any:
        return original(layer, variable, corrected(layer, variable, value), *rest)


def corrected(layer: Any, variable: Any, value: Any) -> Any:
    return value * layer._variance_factor if variable is layer.moving_variance else value


def debias_moving_averages() -> None:
    """The moving mean and variance owe nothing to their initial values."""

    def tracked(create: Any, **options: Any) -> Any:
        variable = create(**options)
        backend.track_variable(variable)  # Keras initialises only the variables that it knows.
        return variable

    @replaces(BatchNormalization, "_assign_moving_average")
    def assign(_: Any, layer: Any, variable: Any, value: Any, momentum: Any, size: Any) -> Any:
        def update() -> Any:
            new = corrected(layer, variable, value)
            with tf.variable_creator_scope(tracked):
                return moving_averages.assign_moving_average(variable, new, layer.momentum)

        # Outside training a fused layer still calls this, with a momentum of 1.
        return tf.cond(tf.less(momentum, 1.0), update, variable.read_value)
