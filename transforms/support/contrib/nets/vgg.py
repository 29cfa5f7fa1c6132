"""The VGG networks (Simonyan and Zisserman, 2014), with convolutions for the dense layers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from ..framework.arg_scope import arg_scope
from ..layers.convolution import conv2d
from ..layers.dense import fully_connected
from ..layers.layer_utils import convert_collection_to_dict
from ..layers.plain_layers import dropout
from ..layers.pooling import max_pool2d
from ..layers.regularizers import l2_regularizer
from ..layers.repetition import repeat

_DEPTHS = (64, 128, 256, 512, 512)


def vgg_arg_scope(weight_decay: float = 0.0005) -> dict[str, Any]:
    with (
        arg_scope(
            [conv2d, fully_connected],
            activation_fn=tf.nn.relu,
            weights_regularizer=l2_regularizer(weight_decay),
            biases_initializer=tf.zeros_initializer(),
        ),
        arg_scope([conv2d], padding="SAME") as defaults,
    ):
        return defaults


def _vgg(name: str, repetitions: Sequence[int]) -> Callable[..., Any]:
    def network(
        inputs: tf.Tensor,
        num_classes: int = 1000,
        is_training: Any = True,
        dropout_keep_prob: Any = 0.5,
        spatial_squeeze: bool = True,
        scope: Any = name,
    ) -> tuple[tf.Tensor, dict[str, tf.Tensor]]:
        """The logits, and the outputs of the layers by scope."""
        with tf.variable_scope(scope, name, [inputs]) as opened:
            collection = f"{opened.original_name_scope}_end_points"
            with arg_scope([conv2d, max_pool2d], outputs_collections=collection):
                net = inputs
                for stage, (count, depth) in enumerate(zip(repetitions, _DEPTHS, strict=True), 1):
                    net = repeat(net, count, conv2d, depth, 3, scope=f"conv{stage}")
                    net = max_pool2d(net, 2, scope=f"pool{stage}")
                net = conv2d(net, 4096, 7, padding="VALID", scope="fc6")
                net = dropout(net, dropout_keep_prob, is_training=is_training, scope="dropout6")
                net = conv2d(net, 4096, 1, scope="fc7")
                net = dropout(net, dropout_keep_prob, is_training=is_training, scope="dropout7")
                net = conv2d(
                    net, num_classes, 1, activation_fn=None, normalizer_fn=None, scope="fc8"
                )
            end_points = convert_collection_to_dict(collection)
            if spatial_squeeze:
                net = end_points[f"{opened.name}/fc8"] = tf.squeeze(
                    net, [1, 2], name="fc8/squeezed"
                )
            return net, end_points

    network.__name__ = name
    vars(network)["default_image_size"] = 224
    return network


vgg_a = _vgg("vgg_a", (1, 1, 2, 2, 2))
vgg_d = vgg_16 = _vgg("vgg_16", (2, 2, 3, 3, 3))
vgg_e = vgg_19 = _vgg("vgg_19", (2, 2, 4, 4, 4))
