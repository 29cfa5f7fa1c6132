"""Layers that turn ids into vectors, and feature maps into points."""

from __future__ import annotations

from typing import Any

import tensorflow.compat.v1 as tf

from ..framework.arg_scope import add_arg_scope
from ..framework.variables import model_variable
from .layer_utils import get_variable_collections
from .plain_layers import dense_to_sparse


def embedding_lookup_unique(
    params: Any, ids: tf.Tensor, partition_strategy: str = "mod", name: str | None = None
) -> tf.Tensor:
    """`tf.nn.embedding_lookup` that fetches each distinct id once."""
    with tf.name_scope(name, "EmbeddingLookupUnique", [ids]):
        distinct, places = tf.unique(tf.reshape(ids, [-1]))
        rows = tf.nn.embedding_lookup(params, distinct, partition_strategy)
        return tf.gather(rows, tf.reshape(places, tf.shape(ids)))


def _embeddings(vocab_size: int | None, embed_dim: int | None, **options: Any) -> tf.Variable:
    shape = [vocab_size, embed_dim] if vocab_size and embed_dim else None
    return model_variable("embeddings", shape=shape, **options)


def embed_sequence(
    ids: tf.Tensor,
    vocab_size: int | None = None,
    embed_dim: int | None = None,
    unique: bool = False,
    initializer: Any = None,
    regularizer: Any = None,
    trainable: bool = True,
    scope: Any = None,
    reuse: Any = None,
) -> tf.Tensor:
    """The embedding of each id. The sizes may be left out when the variable is reused."""
    with tf.variable_scope(scope, "EmbedSequence", [ids], reuse=reuse):
        table = _embeddings(
            vocab_size,
            embed_dim,
            initializer=initializer,
            regularizer=regularizer,
            trainable=trainable,
        )
        return (embedding_lookup_unique if unique else tf.nn.embedding_lookup)(table, ids)


def safe_embedding_lookup_sparse(
    embedding_weights: Any,
    sparse_ids: tf.SparseTensor,
    sparse_weights: tf.SparseTensor | None = None,
    combiner: str | None = None,
    *args: Any,
    **kwargs: Any,
) -> tf.Tensor:
    """As in `tf.nn`, but a combiner of None means the mean."""
    return tf.nn.safe_embedding_lookup_sparse(
        embedding_weights, sparse_ids, sparse_weights, combiner or "mean", *args, **kwargs
    )


def bow_encoder(
    ids: tf.Tensor | tf.SparseTensor,
    vocab_size: int,
    embed_dim: int,
    sparse_lookup: bool = True,
    initializer: Any = None,
    regularizer: Any = None,
    trainable: bool = True,
    scope: Any = None,
    reuse: Any = None,
) -> tf.Tensor:
    """The mean embedding of each row of ids. With `sparse_lookup`, id 0 is padding."""
    with tf.variable_scope(scope, "bow_encoder", [ids], reuse=reuse):
        table = _embeddings(
            vocab_size,
            embed_dim,
            initializer=initializer,
            regularizer=regularizer,
            trainable=trainable,
        )
        if not sparse_lookup:
            return tf.reduce_mean(tf.nn.embedding_lookup(table, ids), 1)
        words = ids if isinstance(ids, tf.SparseTensor) else dense_to_sparse(ids)
        return safe_embedding_lookup_sparse([table], words, default_id=0)


@add_arg_scope
def spatial_softmax(
    features: tf.Tensor,
    temperature: Any = None,
    name: str | None = None,
    variables_collections: Any = None,
    trainable: bool = True,
    data_format: str = "NHWC",
) -> tf.Tensor:
    """The expected row and column of each channel's activation (Finn et al., 2015)."""
    with tf.variable_scope(name, "spatial_softmax"):
        maps = features if data_format == "NCHW" else tf.transpose(features, [0, 3, 1, 2])
        channels, (_, _, height, width) = int(maps.shape[1]), tf.unstack(tf.shape(maps))
        learned = model_variable(
            "temperature",
            shape=(),
            initializer=tf.constant_initializer(1.0 if temperature is None else temperature),
            collections=get_variable_collections(variables_collections, "temperature"),
            trainable=trainable,
        )
        grid = tf.meshgrid(
            tf.linspace(-1.0, 1.0, height), tf.linspace(-1.0, 1.0, width), indexing="ij"
        )
        attention = tf.nn.softmax(tf.reshape(maps, [-1, height * width]) / learned)
        points = tf.matmul(attention, tf.reshape(tf.stack(grid, -1), [-1, 2]))
        return tf.reshape(points, [-1, channels * 2])
