"""Inception v1, or GoogLeNet (Szegedy et al., 2014)."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from ..framework.arg_scope import arg_scope
from ..layers.batch_norm import batch_norm
from ..layers.convolution import conv2d
from ..layers.plain_layers import dropout, softmax
from ..layers.pooling import avg_pool2d
from .inception_parts import Network, Step, conv, layer_defaults, mixed, pool, run_until, stage


def _block(scope: str, *channels: int, third: str = "Conv2d_0b_3x3") -> tuple[str, Step]:
    alone, before_second, second, before_third, after, pooled = channels
    return mixed(
        scope,
        [conv("Conv2d_0a_1x1", alone)],
        [conv("Conv2d_0a_1x1", before_second), conv("Conv2d_0b_3x3", second)],
        [conv("Conv2d_0a_1x1", before_third), conv(third, after)],
        [pool("MaxPool_0a_3x3"), conv("Conv2d_0b_1x1", pooled)],
    )


_STAGES = dict(
    [
        stage(conv, "Conv2d_1a_7x7", 64, 2),
        stage(pool, "MaxPool_2a_3x3", 2),
        stage(conv, "Conv2d_2b_1x1", 64),
        stage(conv, "Conv2d_2c_3x3", 192),
        stage(pool, "MaxPool_3a_3x3", 2),
        _block("Mixed_3b", 64, 96, 128, 16, 32, 32),
        _block("Mixed_3c", 128, 128, 192, 32, 96, 64),
        stage(pool, "MaxPool_4a_3x3", 2),
        _block("Mixed_4b", 192, 96, 208, 16, 48, 64),
        _block("Mixed_4c", 160, 112, 224, 24, 64, 64),
        _block("Mixed_4d", 128, 128, 256, 24, 64, 64),
        _block("Mixed_4e", 112, 144, 288, 32, 64, 64),
        _block("Mixed_4f", 256, 160, 320, 32, 128, 128),
        stage(pool, "MaxPool_5a_2x2", 2),
        _block("Mixed_5b", 256, 160, 320, 32, 128, 128, third="Conv2d_0a_3x3"),
        _block("Mixed_5c", 384, 192, 384, 48, 128, 128),
    ]
)


def inception_v1_arg_scope(
    weight_decay: float = 0.00004,
    use_batch_norm: bool = True,
    batch_norm_var_collection: str = "moving_vars",
) -> dict[str, Any]:
    options = {"decay": 0.9997, "epsilon": 0.001, "updates_collections": tf.GraphKeys.UPDATE_OPS}
    return layer_defaults(
        weight_decay, batch_norm_var_collection, options if use_batch_norm else None
    )


def inception_v1_base(
    inputs: tf.Tensor, final_endpoint: str = "Mixed_5c", scope: Any = "InceptionV1"
) -> Network:
    """The output of `final_endpoint`, and those of all stages up to it."""
    with (
        tf.variable_scope(scope, "InceptionV1", [inputs]),
        arg_scope([conv2d], weights_initializer=tf.truncated_normal_initializer(0, 0.01)),
    ):
        return run_until(final_endpoint, _STAGES, inputs, lambda channels: channels)


def inception_v1(
    inputs: tf.Tensor,
    num_classes: int = 1000,
    is_training: Any = True,
    dropout_keep_prob: Any = 0.8,
    prediction_fn: Callable[..., tf.Tensor] = softmax,
    spatial_squeeze: bool = True,
    reuse: Any = None,
    scope: Any = "InceptionV1",
) -> Network:
    """The logits, and the outputs of the stages by name."""
    with (
        tf.variable_scope(scope, "InceptionV1", [inputs], reuse=reuse) as opened,
        arg_scope([batch_norm, dropout], is_training=is_training),
    ):
        net, end_points = inception_v1_base(inputs, scope=opened)
        with tf.variable_scope("Logits"):
            net = avg_pool2d(net, 7, stride=1, scope="MaxPool_0a_7x7")
            net = dropout(net, dropout_keep_prob, scope="Dropout_0b")
            net = conv2d(
                net, num_classes, 1, activation_fn=None, normalizer_fn=None, scope="Conv2d_0c_1x1"
            )
            logits = tf.squeeze(net, [1, 2], name="SpatialSqueeze") if spatial_squeeze else net
            end_points.update(Logits=logits, Predictions=prediction_fn(logits, scope="Predictions"))
        return logits, end_points


vars(inception_v1)["default_image_size"] = 224
