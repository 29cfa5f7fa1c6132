"""Inception v3 (Szegedy et al., 2015)."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from ..framework.arg_scope import arg_scope
from ..layers.batch_norm import batch_norm
from ..layers.convolution import conv2d
from ..layers.plain_layers import dropout, softmax
from .inception_parts import (
    Network,
    Step,
    Width,
    conv,
    layer_defaults,
    mixed,
    pool,
    run_until,
    side_by_side,
    stage,
)

_FIRST = "Conv2d_0a_1x1"
_HALVING = (2, "VALID")


def _averaged(channels: int) -> list[Step]:
    return [pool("AvgPool_0a_3x3"), conv("Conv2d_0b_1x1", channels)]


def _block_35(
    scope: str, pooled: int, narrow: str = _FIRST, wide: str = "Conv2d_0b_5x5"
) -> tuple[str, Step]:
    return mixed(
        scope,
        [conv(_FIRST, 64)],
        [conv(narrow, 48), conv(wide, 64)],
        [conv(_FIRST, 64), conv("Conv2d_0b_3x3", 96), conv("Conv2d_0c_3x3", 96)],
        _averaged(pooled),
    )


def _block_17(scope: str, inner: int) -> tuple[str, Step]:
    deep = [conv(f"Conv2d_{name}", inner) for name in ("0a_1x1", "0b_7x1", "0c_1x7", "0d_7x1")]
    return mixed(
        scope,
        [conv(_FIRST, 192)],
        [conv(_FIRST, inner), conv("Conv2d_0b_1x7", inner), conv("Conv2d_0c_7x1", 192)],
        [*deep, conv("Conv2d_0e_1x7", 192)],
        _averaged(192),
    )


def _block_8(scope: str, tall: str) -> tuple[str, Step]:
    split = side_by_side(conv("Conv2d_0c_1x3", 384), conv("Conv2d_0d_3x1", 384))
    return mixed(
        scope,
        [conv(_FIRST, 320)],
        [conv(_FIRST, 384), side_by_side(conv("Conv2d_0b_1x3", 384), conv(tall, 384))],
        [conv(_FIRST, 448), conv("Conv2d_0b_3x3", 384), split],
        _averaged(192),
    )


_STAGES = dict(
    [
        stage(conv, "Conv2d_1a_3x3", 32, *_HALVING),
        stage(conv, "Conv2d_2a_3x3", 32, 1, "VALID"),
        stage(conv, "Conv2d_2b_3x3", 64),
        stage(pool, "MaxPool_3a_3x3", *_HALVING),
        stage(conv, "Conv2d_3b_1x1", 80, 1, "VALID"),
        stage(conv, "Conv2d_4a_3x3", 192, 1, "VALID"),
        stage(pool, "MaxPool_5a_3x3", *_HALVING),
        _block_35("Mixed_5b", 32),
        _block_35("Mixed_5c", 64, narrow="Conv2d_0b_1x1", wide="Conv_1_0c_5x5"),
        _block_35("Mixed_5d", 64),
        mixed(
            "Mixed_6a",
            [conv("Conv2d_1a_1x1", 384, *_HALVING, window=3)],
            [
                conv(_FIRST, 64),
                conv("Conv2d_0b_3x3", 96),
                conv("Conv2d_1a_1x1", 96, *_HALVING, window=3),
            ],
            [pool("MaxPool_1a_3x3", *_HALVING)],
        ),
        _block_17("Mixed_6b", 128),
        _block_17("Mixed_6c", 160),
        _block_17("Mixed_6d", 160),
        _block_17("Mixed_6e", 192),
        mixed(
            "Mixed_7a",
            [conv(_FIRST, 192), conv("Conv2d_1a_3x3", 320, *_HALVING)],
            [
                *(conv(name, 192) for name in (_FIRST, "Conv2d_0b_1x7", "Conv2d_0c_7x1")),
                conv("Conv2d_1a_3x3", 192, *_HALVING),
            ],
            [pool("MaxPool_1a_3x3", *_HALVING)],
        ),
        _block_8("Mixed_7b", tall="Conv2d_0b_3x1"),
        _block_8("Mixed_7c", tall="Conv2d_0c_3x1"),
    ]
)


def inception_v3_arg_scope(
    weight_decay: float = 0.00004,
    batch_norm_var_collection: str = "moving_vars",
    batch_norm_decay: float = 0.9997,
    batch_norm_epsilon: float = 0.001,
    updates_collections: Any = tf.GraphKeys.UPDATE_OPS,
    use_fused_batchnorm: bool = True,
) -> dict[str, Any]:
    options = {
        "decay": batch_norm_decay,
        "epsilon": batch_norm_epsilon,
        "updates_collections": updates_collections,
        "fused": use_fused_batchnorm,
    }
    return layer_defaults(weight_decay, batch_norm_var_collection, options)


def _width(least: int, multiplier: float) -> Width:
    if multiplier <= 0:
        raise ValueError("depth_multiplier must be positive")
    return lambda channels: max(int(channels * multiplier), least)


def inception_v3_base(
    inputs: tf.Tensor,
    final_endpoint: str = "Mixed_7c",
    min_depth: int = 16,
    depth_multiplier: float = 1.0,
    scope: Any = None,
) -> Network:
    """The output of `final_endpoint`, and those of all stages up to it."""
    with tf.variable_scope(scope, "InceptionV3", [inputs]):
        return run_until(final_endpoint, _STAGES, inputs, _width(min_depth, depth_multiplier))


def _fitting(net: tf.Tensor, size: int) -> str:
    """A square window, cut down to a smaller input, as the end of a scope's name."""
    sides = net.shape.as_list()[1:3]
    return "x".join(str(size if None in sides else min(side, size)) for side in sides)


def _logits(net: tf.Tensor, classes: int, squeeze: bool, **options: Any) -> tf.Tensor:
    net = conv2d(net, classes, 1, activation_fn=None, normalizer_fn=None, **options)
    return tf.squeeze(net, [1, 2], name="SpatialSqueeze") if squeeze else net


def _auxiliary_logits(net: tf.Tensor, classes: int, squeeze: bool, width: Width) -> tf.Tensor:
    net = pool("AvgPool_1a_5x5", 3, "VALID")(net, width)
    net = conv("Conv2d_1b_1x1", 128)(net, width)
    with arg_scope([conv2d], weights_initializer=tf.truncated_normal_initializer(0, 0.01)):
        net = conv(f"Conv2d_2a_{_fitting(net, 5)}", 768, 1, "VALID")(net, width)
    initializer = tf.truncated_normal_initializer(0, 0.001)
    return _logits(net, classes, squeeze, weights_initializer=initializer, scope="Conv2d_2b_1x1")


def inception_v3(
    inputs: tf.Tensor,
    num_classes: int = 1000,
    is_training: Any = True,
    dropout_keep_prob: Any = 0.8,
    min_depth: int = 16,
    depth_multiplier: float = 1.0,
    prediction_fn: Callable[..., tf.Tensor] = softmax,
    spatial_squeeze: bool = True,
    reuse: Any = None,
    scope: Any = "InceptionV3",
) -> Network:
    """The logits, and the outputs of the stages by name."""
    width = _width(min_depth, depth_multiplier)
    with (
        tf.variable_scope(scope, "InceptionV3", [inputs], reuse=reuse) as opened,
        arg_scope([batch_norm, dropout], is_training=is_training),
    ):
        net, ends = inception_v3_base(inputs, "Mixed_7c", min_depth, depth_multiplier, opened)
        with tf.variable_scope("AuxLogits"):
            ends["AuxLogits"] = _auxiliary_logits(
                ends["Mixed_6e"], num_classes, spatial_squeeze, width
            )
        with tf.variable_scope("Logits"):
            net = pool(f"AvgPool_1a_{_fitting(net, 8)}", *_HALVING)(net, width)
            net = ends["PreLogits"] = dropout(net, dropout_keep_prob, scope="Dropout_1b")
            logits = _logits(net, num_classes, spatial_squeeze, scope="Conv2d_1c_1x1")
        ends.update(Logits=logits, Predictions=prediction_fn(logits, scope="Predictions"))
        return logits, ends


vars(inception_v3)["default_image_size"] = 299
