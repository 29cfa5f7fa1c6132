"""Losses that pull embeddings with one label together, and push the others apart."""

from __future__ import annotations

import tensorflow.compat.v1 as tf

_FAR = 1e30


def _squared_distances(embeddings: tf.Tensor) -> tf.Tensor:
    lengths = tf.reduce_sum(tf.square(embeddings), 1)
    products = tf.matmul(embeddings, embeddings, transpose_b=True)
    squares = tf.nn.relu(lengths[:, tf.newaxis] + lengths - 2 * products)
    return tf.matrix_set_diag(squares, tf.zeros_like(lengths))


def pairwise_distance(feature: tf.Tensor, squared: bool = False) -> tf.Tensor:
    """The Euclidean distance between each two rows."""
    squares = _squared_distances(feature)
    # The root has no gradient at zero.
    is_apart = tf.cast(squares > 0, squares.dtype)
    return squares if squared else tf.sqrt(squares + (1 - is_apart)) * is_apart


def _have_same_label(labels: tf.Tensor) -> tf.Tensor:
    return tf.equal(tf.reshape(labels, [-1, 1]), tf.reshape(labels, [1, -1]))


def _positive_pairs(is_same: tf.Tensor) -> tf.Tensor:
    return tf.cast(is_same, tf.float32) - tf.eye(tf.shape(is_same)[0])


def contrastive_loss(
    labels: tf.Tensor,
    embeddings_anchor: tf.Tensor,
    embeddings_positive: tf.Tensor,
    margin: float = 1.0,
) -> tf.Tensor:
    """Of pairs whose label is 1 if they belong together (Hadsell et al., 2006)."""
    distances = tf.norm(embeddings_anchor - embeddings_positive, axis=1)
    together = tf.cast(labels, tf.float32)
    losses = together * distances**2 + (1 - together) * tf.nn.relu(margin - distances) ** 2
    return tf.reduce_mean(losses, name="contrastive_loss")


def triplet_semihard_loss(
    labels: tf.Tensor, embeddings: tf.Tensor, margin: float = 1.0
) -> tf.Tensor:
    """Sets each positive against the nearest negative beyond it (Schroff et al., 2015).

    Where there is none beyond it, the farthest negative serves.
    """
    distances, is_same = _squared_distances(embeddings), _have_same_label(labels)
    # The axes are the anchor, the positive and the negative.
    to_negative = distances[:, tf.newaxis]
    is_beyond = ~is_same[:, tf.newaxis] & (to_negative > distances[..., tf.newaxis])
    nearest = tf.reduce_min(tf.where_v2(is_beyond, to_negative, _FAR), 2)
    farthest = tf.reduce_max(tf.where_v2(is_same, 0.0, distances), 1, keepdims=True)
    negatives = tf.where_v2(tf.reduce_any(is_beyond, 2), nearest, farthest)
    pairs = _positive_pairs(is_same)
    total = tf.reduce_sum(pairs * tf.nn.relu(margin + distances - negatives))
    return tf.truediv(total, tf.reduce_sum(pairs), name="triplet_semihard_loss")


def npairs_loss(
    labels: tf.Tensor,
    embeddings_anchor: tf.Tensor,
    embeddings_positive: tf.Tensor,
    reg_lambda: float = 0.002,
) -> tf.Tensor:
    """Each anchor has to pick its positives among all of the batch (Sohn, 2016)."""
    squares = tf.reduce_sum(tf.square(embeddings_anchor) + tf.square(embeddings_positive), 1)
    matches = tf.cast(_have_same_label(labels), tf.float32)
    losses = tf.nn.softmax_cross_entropy_with_logits_v2(
        matches / tf.reduce_sum(matches, 1, keepdims=True),
        tf.matmul(embeddings_anchor, embeddings_positive, transpose_b=True),
    )
    return tf.reduce_mean(losses + reg_lambda / 4 * squares)


def lifted_struct_loss(labels: tf.Tensor, embeddings: tf.Tensor, margin: float = 1.0) -> tf.Tensor:
    """Sets each positive pair against all negatives of both its members (Song et al., 2016)."""
    distances, is_same = pairwise_distance(embeddings), _have_same_label(labels)
    pressure = tf.reduce_logsumexp(tf.where_v2(is_same, -_FAR, margin - distances), 1)
    both = tf.stack(tf.meshgrid(pressure, pressure))
    pairs = _positive_pairs(is_same)
    losses = pairs * tf.nn.relu(tf.reduce_logsumexp(both, 0) + distances) ** 2
    return tf.truediv(tf.reduce_sum(losses), 2 * tf.reduce_sum(pairs), name="liftedstruct_loss")
