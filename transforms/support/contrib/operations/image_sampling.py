"""Bilinear sampling: `tf.contrib.resampler.resampler` and `tf.contrib.image.dense_image_warp`."""

from __future__ import annotations

from typing import Any

import tensorflow.compat.v1 as tf


def resampler(data: Any, warp: Any, name: str = "resampler") -> tf.Tensor:
    """Read `data` (NHWC) at the points `warp` (N..., x and y). Outside the image it is zero."""
    with tf.name_scope(name):
        x, y = tf.unstack(tf.convert_to_tensor(warp), 2, axis=-1)
        framed = tf.pad(data, [[0, 0], [1, 1], [1, 1], [0, 0]])
        return _interpolate(framed, y + 1, x + 1)


def dense_image_warp(image: Any, flow: Any, name: str = "dense_image_warp") -> tf.Tensor:
    """Read each pixel from its own place minus `flow` (y and x). The image's edge repeats."""
    with tf.name_scope(name):
        image = tf.convert_to_tensor(image)
        flow_y, flow_x = tf.unstack(tf.convert_to_tensor(flow), 2, axis=-1)
        y, x = (tf.cast(tf.range(tf.shape(image)[axis]), flow_y.dtype) for axis in (1, 2))
        return _interpolate(image, y[:, None] - flow_y, x - flow_x)


def _interpolate(images: tf.Tensor, y: tf.Tensor, x: tf.Tensor) -> tf.Tensor:
    def cell(position: tf.Tensor, axis: int) -> tuple[tf.Tensor, tf.Tensor]:
        """The pixel before `position`, and how far it is from there to the next."""
        last = tf.cast(tf.shape(images)[axis] - 2, position.dtype)
        before = tf.clip_by_value(tf.floor(position), 0, last)
        fraction = tf.cast(tf.clip_by_value(position - before, 0, 1), images.dtype)
        return tf.cast(before, tf.int32), fraction[..., None]

    (top, down), (left, across) = cell(y, 1), cell(x, 2)

    def along(row: tf.Tensor) -> tf.Tensor:
        first, second = (
            tf.gather_nd(images, tf.stack([row, column], axis=-1), batch_dims=1)
            for column in (left, left + 1)
        )
        return first + across * (second - first)

    upper = along(top)
    return upper + down * (along(top + 1) - upper)
