"""Arranging tensors by beam, and tracing beams back through their parents."""

from typing import Any

import tensorflow.compat.v1 as tf

from ..rnn.rnn_base import Nest, dimension


def tile_batch(t: Nest, multiplier: Any, name: str | None = None) -> Nest:
    """Repeat each row of each tensor `multiplier` times, with the copies side by side."""

    def repeat(tensor: Any) -> tf.Tensor:
        tensor = tf.convert_to_tensor(tensor)
        if not tensor.shape.ndims:
            raise ValueError(f"tile_batch needs a known rank of 1 or more, not {tensor.shape}")
        rows, *inner = (dimension(tensor, axis) for axis in range(tensor.shape.ndims))
        copies = tf.tile(tensor[:, None], [1, multiplier, *[1] * len(inner)])
        return tf.reshape(copies, [rows * multiplier, *inner])

    with tf.name_scope(name, "tile_batch"):
        return tf.nest.map_structure(repeat, t)


def gather_tree(
    step_ids: Any,
    parent_ids: Any,
    max_sequence_lengths: Any,
    end_token: Any,
    name: str | None = None,
) -> tf.Tensor:
    """Whole beams from each step's ids and parents, all [time, batch, beam].

    A beam is filled with `end_token` after its first one, and past its batch entry's length.
    """
    with tf.name_scope(name, "GatherTree", [step_ids, parent_ids]):
        step_ids = tf.convert_to_tensor(step_ids, tf.int32)
        beams = _ancestors(tf.convert_to_tensor(parent_ids, tf.int32), max_sequence_lengths)
        ids = tf.gather(step_ids, beams, batch_dims=2)
        ended = tf.cumsum(tf.cast(tf.equal(ids, end_token), tf.int32)) > 0
        real = tf.transpose(tf.sequence_mask(max_sequence_lengths, tf.shape(ids)[0]))
        ids = tf.where_v2(real[:, :, None] & ~ended, ids, end_token)
        ids.set_shape(step_ids.shape)
        return ids


def gather_tree_from_array(t: tf.Tensor, parent_ids: tf.Tensor, sequence_length: Any) -> tf.Tensor:
    """Reorder a history, [time, batch * beam, ...] or [time, batch, beam, ...], by final beam."""
    shape = tf.shape(parent_ids)
    beams = _ancestors(parent_ids, tf.reduce_max(sequence_length, 1))
    real = tf.transpose(tf.sequence_mask(sequence_length, shape[0]), [2, 0, 1])
    beams = tf.where_v2(real, beams, tf.range(shape[2]))
    by_beam = tf.reshape(t, [shape[0], shape[1], shape[2], -1])
    return tf.reshape(tf.gather(by_beam, beams, batch_dims=2), tf.shape(t))


def _ancestors(parent_ids: tf.Tensor, lengths: Any) -> tf.Tensor:
    """[time, batch, beam]: which beam each final beam was at each step."""
    lengths = tf.cast(lengths, tf.int32)
    steps = tf.shape(parent_ids)[0]

    def step_back(beams: tf.Tensor, time: tf.Tensor) -> tf.Tensor:
        later = tf.minimum(time + 1, steps - 1)
        parents = tf.gather(parent_ids[later], beams, batch_dims=1)
        return tf.where(time + 1 < tf.minimum(lengths, steps), parents, beams)

    last = tf.zeros_like(parent_ids[0]) + tf.range(dimension(parent_ids, 2))
    return tf.scan(step_back, tf.range(steps), last, back_prop=False, reverse=True)
