"""Residual networks (He et al., 2015), and their pre-activated form, v2 (He et al., 2016)."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from ..framework.arg_scope import add_arg_scope, arg_scope
from ..layers.batch_norm import batch_norm
from ..layers.convolution import conv2d
from ..layers.layer_utils import collect_named_outputs, convert_collection_to_dict, last_dimension
from ..layers.plain_layers import softmax
from ..layers.pooling import max_pool2d
from .resnet_utils import Block, conv2d_same, stack_blocks_dense, subsample

_Network = tuple[tf.Tensor, dict[str, tf.Tensor]]
_UNITS = {50: (3, 4, 6, 3), 101: (3, 4, 23, 3), 152: (3, 8, 36, 3), 200: (3, 24, 36, 3)}
_BARE = {"activation_fn": None, "normalizer_fn": None}


def _bottleneck(
    version: int,
    inputs: tf.Tensor,
    depth: int,
    depth_bottleneck: int,
    stride: int,
    rate: int = 1,
    outputs_collections: Any = None,
    scope: str | None = None,
) -> tf.Tensor:
    with tf.variable_scope(scope, f"bottleneck_v{version}", [inputs]) as opened:
        net, last = inputs, {"activation_fn": None}
        if version == 2:
            net, last = batch_norm(inputs, activation_fn=tf.nn.relu, scope="preact"), _BARE
        if depth == last_dimension(inputs.shape, min_rank=4):
            shortcut = subsample(inputs, stride, "shortcut")
        else:
            shortcut = conv2d(net, depth, 1, stride=stride, scope="shortcut", **last)
        net = conv2d(net, depth_bottleneck, 1, stride=1, scope="conv1")
        net = conv2d_same(net, depth_bottleneck, 3, stride, rate, "conv2")
        net = shortcut + conv2d(net, depth, 1, stride=1, scope="conv3", **last)
        net = tf.nn.relu(net) if version == 1 else net
        return collect_named_outputs(outputs_collections, opened.name, net)


bottleneck_v1 = add_arg_scope(functools.partial(_bottleneck, 1))
bottleneck_v2 = add_arg_scope(functools.partial(_bottleneck, 2))
_BOTTLENECKS = {1: bottleneck_v1, 2: bottleneck_v2}


def _block(version: int, scope: str, base_depth: int, num_units: int, stride: int) -> Block:
    """The stride is taken in the last unit."""
    depths = {"depth": base_depth * 4, "depth_bottleneck": base_depth}
    strides = [1] * (num_units - 1) + [stride]
    return Block(scope, _BOTTLENECKS[version], [{**depths, "stride": each} for each in strides])


def _network(
    version: int,
    inputs: tf.Tensor,
    blocks: Sequence[Block],
    num_classes: int | None = None,
    is_training: Any = True,
    global_pool: bool = True,
    output_stride: float | None = None,
    include_root_block: bool = True,
    reuse: Any = None,
    scope: Any = None,
) -> _Network:
    """The output, and the outputs of the parts by scope."""
    with tf.variable_scope(scope, f"resnet_v{version}", [inputs], reuse=reuse) as opened:
        collection = f"{opened.original_name_scope}_end_points"
        collecting = [conv2d, _BOTTLENECKS[version], stack_blocks_dense]
        with (
            arg_scope(collecting, outputs_collections=collection),
            arg_scope([batch_norm], is_training=is_training),
        ):
            net = inputs
            if include_root_block:
                with arg_scope([conv2d], **(_BARE if version == 2 else {})):
                    net = conv2d_same(net, 64, 7, stride=2, scope="conv1")
                net = max_pool2d(net, 3, stride=2, scope="pool1")
                output_stride = None if output_stride is None else output_stride / 4
            net = stack_blocks_dense(net, blocks, output_stride)
            if version == 2:
                net = batch_norm(net, activation_fn=tf.nn.relu, scope="postnorm")
            if global_pool:
                net = tf.reduce_mean(net, [1, 2], keepdims=True, name="pool5")
            if num_classes is None:
                return net, convert_collection_to_dict(collection)
            net = conv2d(net, num_classes, 1, scope="logits", **_BARE)
            end_points = convert_collection_to_dict(collection)
            end_points["predictions"] = softmax(net, scope="predictions")
            return net, end_points


def _standard(version: int, layers: int) -> Callable[..., _Network]:
    def network(
        inputs: tf.Tensor,
        num_classes: int | None = None,
        is_training: Any = True,
        global_pool: bool = True,
        output_stride: int | None = None,
        reuse: Any = None,
        scope: Any = f"resnet_v{version}_{layers}",
    ) -> _Network:
        blocks = [
            _block(version, f"block{index + 1}", 64 << index, units, 1 if index == 3 else 2)
            for index, units in enumerate(_UNITS[layers])
        ]
        options = (num_classes, is_training, global_pool, output_stride)
        return _network(version, inputs, blocks, *options, reuse=reuse, scope=scope)

    network.__name__ = f"resnet_v{version}_{layers}"
    return network


resnet_v1, resnet_v2 = functools.partial(_network, 1), functools.partial(_network, 2)
vars(resnet_v1).update(__name__="resnet_v1", default_image_size=224)
vars(resnet_v2).update(__name__="resnet_v2", default_image_size=224)
resnet_v1_block, resnet_v2_block = functools.partial(_block, 1), functools.partial(_block, 2)
resnet_v1_50, resnet_v1_101, resnet_v1_152, resnet_v1_200 = (_standard(1, n) for n in _UNITS)
resnet_v2_50, resnet_v2_101, resnet_v2_152, resnet_v2_200 = (_standard(2, n) for n in _UNITS)
