"""Polyharmonic splines, and the image warp of `tf.contrib.image` that SpecAugment uses."""

from __future__ import annotations

from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from .image_sampling import dense_image_warp

_SMALLEST_SQUARE = 1e-10  # Keeps logarithms and the gradients of roots finite.


def interpolate_spline(
    train_points: Any,
    train_values: Any,
    query_points: Any,
    order: int,
    regularization_weight: float = 0.0,
    name: str = "interpolate_spline",
) -> tf.Tensor:
    """Values [batch, m, k] at points [batch, m, d], from those [batch, n, k] at [batch, n, d]."""
    with tf.name_scope(name):
        known, values, wanted = map(
            tf.convert_to_tensor, (train_points, train_values, query_points)
        )

        def basis(points: tf.Tensor) -> tf.Tensor:
            """A radial function around each known point, then the coordinates and a one."""
            squares = tf.reduce_sum(tf.square(points[:, :, None] - known[:, None]), axis=-1)
            return tf.concat([_radial(squares, order), points, tf.ones_like(points[..., :1])], 2)

        count, affine = tf.shape(known)[1], int(known.shape[2]) + 1
        fits = basis(known)
        # These rows keep the radial part free of anything that the affine part can express.
        constraints = tf.pad(tf.matrix_transpose(fits[..., count:]), [[0, 0], [0, 0], [0, affine]])
        fits += regularization_weight * tf.eye(count, count + affine, dtype=fits.dtype)
        targets = tf.pad(values, [[0, 0], [0, affine], [0, 0]])
        return basis(wanted) @ tf.matrix_solve(tf.concat([fits, constraints], 1), targets)


def _radial(squares: tf.Tensor, order: int) -> tf.Tensor:
    squares = tf.maximum(squares, _SMALLEST_SQUARE)
    power = squares ** (order / 2)
    return power if order % 2 else power * tf.log(squares) / 2


def sparse_image_warp(
    image: Any,
    source_control_point_locations: Any,
    dest_control_point_locations: Any,
    interpolation_order: int = 2,
    regularization_weight: float = 0.0,
    num_boundary_points: int = 0,
    name: str = "sparse_image_warp",
) -> tuple[tf.Tensor, tf.Tensor]:
    """The image (NHWC) with each source point (y, x) moved to its destination, and the flow."""
    with tf.name_scope(name):
        image, points = map(tf.convert_to_tensor, (image, dest_control_point_locations))
        moves = points - source_control_point_locations
        batch, height, width, _ = tf.unstack(tf.shape(image))
        corner = tf.cast([height - 1, width - 1], points.dtype)

        def for_each_image(locations: Any) -> tf.Tensor:
            rows = tf.reshape(tf.cast(locations, points.dtype), [1, -1, 2])
            return tf.tile(rows, [batch, 1, 1])

        if num_boundary_points:
            steps = np.linspace(0, 1, num_boundary_points + 1)
            edge = [(y, x) for y in steps for x in steps if {y, x} & {0, 1}]
            pinned = for_each_image(np.array(edge)) * corner
            points = tf.concat([points, pinned], 1)
            moves = tf.concat([moves, tf.zeros_like(pinned)], 1)
        grid = tf.stack(tf.meshgrid(tf.range(height), tf.range(width), indexing="ij"), axis=-1)
        flow = interpolate_spline(
            points, moves, for_each_image(grid), interpolation_order, regularization_weight
        )
        flow = tf.reshape(flow, [batch, height, width, 2])
        return dense_image_warp(image, flow), flow
