"""AlexNet in its single-tower form (Krizhevsky, 2014), with convolutions for the dense layers."""

from __future__ import annotations

from typing import Any

import tensorflow.compat.v1 as tf

from ..framework.arg_scope import arg_scope
from ..layers.convolution import conv2d
from ..layers.dense import fully_connected
from ..layers.layer_utils import convert_collection_to_dict
from ..layers.plain_layers import dropout
from ..layers.pooling import max_pool2d
from ..layers.regularizers import l2_regularizer

_SMALL_BIAS = tf.constant_initializer(0.1)


def alexnet_v2_arg_scope(weight_decay: float = 0.0005) -> dict[str, Any]:
    options = {
        "biases_initializer": _SMALL_BIAS,
        "weights_regularizer": l2_regularizer(weight_decay),
    }
    with (
        arg_scope([conv2d, fully_connected], activation_fn=tf.nn.relu, **options),
        arg_scope([conv2d], padding="SAME"),
        arg_scope([max_pool2d], padding="VALID") as defaults,
    ):
        return defaults


def _features(images: tf.Tensor) -> tf.Tensor:
    net = conv2d(images, 64, 11, 4, padding="VALID", scope="conv1")
    net = conv2d(max_pool2d(net, 3, 2, scope="pool1"), 192, 5, scope="conv2")
    net = max_pool2d(net, 3, 2, scope="pool2")
    for number, depth in enumerate((384, 384, 256), 3):
        net = conv2d(net, depth, 3, scope=f"conv{number}")
    return max_pool2d(net, 3, 2, scope="pool5")


def alexnet_v2(
    inputs: tf.Tensor,
    num_classes: int = 1000,
    is_training: Any = True,
    dropout_keep_prob: Any = 0.5,
    spatial_squeeze: bool = True,
    scope: Any = "alexnet_v2",
) -> tuple[tf.Tensor, dict[str, tf.Tensor]]:
    """The logits, and the outputs of the layers by scope."""
    with tf.variable_scope(scope, "alexnet_v2", [inputs]) as opened:
        collection = f"{opened.original_name_scope}_end_points"
        small = tf.truncated_normal_initializer(0, 0.005)
        with arg_scope([conv2d, max_pool2d], outputs_collections=[collection]):
            net = _features(inputs)
            with arg_scope([conv2d], weights_initializer=small, biases_initializer=_SMALL_BIAS):
                for number, window, padding in (6, 5, {"padding": "VALID"}), (7, 1, {}):
                    net = conv2d(net, 4096, window, scope=f"fc{number}", **padding)
                    net = dropout(
                        net, dropout_keep_prob, is_training=is_training, scope=f"dropout{number}"
                    )
                bare = {"activation_fn": None, "normalizer_fn": None}
                zeros = tf.zeros_initializer()
                net = conv2d(net, num_classes, 1, biases_initializer=zeros, scope="fc8", **bare)
        end_points = convert_collection_to_dict(collection)
        if spatial_squeeze:
            net = end_points[f"{opened.name}/fc8"] = tf.squeeze(net, [1, 2], name="fc8/squeezed")
        return net, end_points


vars(alexnet_v2)["default_image_size"] = 224
