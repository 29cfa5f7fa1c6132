"""The projective transforms of `tf.contrib.image`.

A transform is eight numbers: a 3x3 matrix, row by row, without its last entry, which is 1.
It maps a point of the output to the point of the input that is read for it.
"""

from __future__ import annotations

import functools
from typing import Any

import tensorflow.compat.v1 as tf


def transform(
    images: Any,
    transforms: Any,
    interpolation: str = "NEAREST",
    output_shape: Any = None,
    name: str | None = None,
) -> tf.Tensor:
    """`images` is HW, HWC or NHWC. What lies outside the input is zero."""
    with tf.name_scope(name, "transform"):
        images = tf.convert_to_tensor(images)
        batch = _as_batch(images)
        result = tf.raw_ops.ImageProjectiveTransformV2(
            images=batch,
            transforms=_rows(transforms, 8),
            output_shape=tf.shape(batch)[1:3] if output_shape is None else output_shape,
            interpolation=interpolation.upper(),
        )
        if output_shape is None:
            result.set_shape(batch.shape)
        added_axes = {2: [0, 3], 3: [0]}.get(images.shape.ndims)
        return tf.squeeze(result, added_axes) if added_axes else result


def rotate(
    images: Any, angles: Any, interpolation: str = "NEAREST", name: str | None = None
) -> tf.Tensor:
    """Rotate counterclockwise about the centre, by `angles` in radians."""
    with tf.name_scope(name, "rotate"):
        size = tf.cast(tf.shape(_as_batch(tf.convert_to_tensor(images))), tf.float32)
        transforms = angles_to_projective_transforms(angles, size[1], size[2])
        return transform(images, transforms, interpolation)


def translate(
    images: Any, translations: Any, interpolation: str = "NEAREST", name: str | None = None
) -> tf.Tensor:
    """Move by `[dx, dy]`."""
    with tf.name_scope(name, "translate"):
        return transform(images, translations_to_projective_transforms(translations), interpolation)


def angles_to_projective_transforms(
    angles: Any, image_height: Any, image_width: Any, name: str | None = None
) -> tf.Tensor:
    with tf.name_scope(name, "angles_to_projective_transforms"):
        angles = _rows(angles, 1)
        cos, sin, zero = tf.cos(angles), tf.sin(angles), tf.zeros_like(angles)
        right, bottom = image_width - 1, image_height - 1
        x = (right - (cos * right - sin * bottom)) / 2
        y = (bottom - (sin * right + cos * bottom)) / 2
        return tf.concat([cos, -sin, x, sin, cos, y, zero, zero], axis=1)


def translations_to_projective_transforms(translations: Any, name: str | None = None) -> tf.Tensor:
    with tf.name_scope(name, "translations_to_projective_transforms"):
        x, y = tf.split(_rows(translations, 2), 2, axis=1)
        one, zero = tf.ones_like(x), tf.zeros_like(x)
        return tf.concat([one, zero, -x, zero, one, -y, zero, zero], axis=1)


def compose_transforms(*transforms: Any) -> tf.Tensor:
    matrices = map(flat_transforms_to_matrices, transforms)
    return matrices_to_flat_transforms(functools.reduce(tf.matmul, matrices))


def flat_transforms_to_matrices(transforms: Any) -> tf.Tensor:
    entries = tf.pad(_rows(transforms, 8), [[0, 0], [0, 1]], constant_values=1)
    return tf.reshape(entries, [-1, 3, 3])


def matrices_to_flat_transforms(transform_matrices: Any) -> tf.Tensor:
    entries = _rows(transform_matrices, 9)
    return entries[:, :8] / entries[:, 8:]


def _rows(numbers: Any, width: int) -> tf.Tensor:
    return tf.reshape(tf.cast(numbers, tf.float32), [-1, width])


def _as_batch(images: tf.Tensor) -> tf.Tensor:
    if images.shape.ndims == 2:
        return images[None, :, :, None]
    if images.shape.ndims == 3:
        return images[None]
    if images.shape.ndims == 4:
        return images
    raise TypeError(f"Images need a known rank from 2 to 4, not the shape {images.shape}.")
