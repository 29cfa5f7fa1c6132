"""What the Inception networks are built from. Scopes are named as in the published checkpoints."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import tensorflow.compat.v1 as tf

from ..framework.arg_scope import arg_scope
from ..layers.batch_norm import batch_norm
from ..layers.convolution import conv2d
from ..layers.dense import fully_connected
from ..layers.initializers import variance_scaling_initializer
from ..layers.pooling import avg_pool2d, max_pool2d
from ..layers.regularizers import l2_regularizer

Width = Callable[[int], int]  # from the usual number of channels to the one in use
Step = Callable[[tf.Tensor, Width], tf.Tensor]
Network = tuple[tf.Tensor, dict[str, tf.Tensor]]


def _window(scope: str) -> list[int]:
    """A scope ends in the size of its window, as "Conv2d_0b_1x7" does."""
    return [int(size) for size in scope.rpartition("_")[2].split("x")]


def conv(
    scope: str, channels: int, stride: int = 1, padding: str = "SAME", window: int | None = None
) -> Step:
    size = window or _window(scope)
    return lambda net, width: conv2d(
        net, width(channels), size, stride=stride, padding=padding, scope=scope
    )


def pool(scope: str, stride: int = 1, padding: str = "SAME") -> Step:
    layer = max_pool2d if scope.startswith("Max") else avg_pool2d
    return lambda net, _: layer(net, _window(scope), stride=stride, padding=padding, scope=scope)


def side_by_side(*steps: Step) -> Step:
    return lambda net, width: tf.concat([step(net, width) for step in steps], 3)


def mixed(scope: str, *branches: list[Step]) -> tuple[str, Step]:
    """An Inception block, with its name: the branches read one input, and are joined."""

    def block(inputs: tf.Tensor, width: Width) -> tf.Tensor:
        outputs = [inputs] * len(branches)
        with tf.variable_scope(scope):
            for index, branch in enumerate(branches):
                with tf.variable_scope(f"Branch_{index}"):
                    for step in branch:
                        outputs[index] = step(outputs[index], width)
            return tf.concat(outputs, 3)

    return scope, block


def stage(kind: Callable[..., Step], scope: str, *options: Any) -> tuple[str, Step]:
    """A single layer, with its name."""
    return scope, kind(scope, *options)


def run_until(last: str, stages: Mapping[str, Step], net: tf.Tensor, width: Width) -> Network:
    if last not in stages:
        raise ValueError(f"This network has no layer {last} to stop at")
    end_points = {}
    for name, step in stages.items():
        net = end_points[name] = step(net, width)
        if name == last:
            break
    return net, end_points


def layer_defaults(
    weight_decay: float, collection: str, normalization: Mapping[str, Any] | None
) -> dict[str, Any]:
    """The `arg_scope` of a network. `collection` gets the moving averages of the normalisation."""
    averages = {"moving_mean": [collection], "moving_variance": [collection]}
    with (
        arg_scope([conv2d, fully_connected], weights_regularizer=l2_regularizer(weight_decay)),
        arg_scope(
            [conv2d],
            weights_initializer=variance_scaling_initializer(),
            activation_fn=tf.nn.relu,
            normalizer_fn=normalization and batch_norm,
            normalizer_params={**(normalization or {}), "variables_collections": averages},
        ) as defaults,
    ):
        return defaults
