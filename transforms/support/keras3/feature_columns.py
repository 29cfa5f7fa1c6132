"""Keras 3 has no layer for the columns of `tf.feature_column`."""

from collections.abc import Callable
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from keras import ops

_saved = keras.saving.register_keras_serializable("tf_legacy")
# Each takes the fields of its column, in their order.
_MAKERS = {
    "NumericColumn": "numeric_column",
    "BucketizedColumn": "bucketized_column",
    "CrossedColumn": "crossed_column",
    "EmbeddingColumn": "embedding_column",
    "IndicatorColumn": "indicator_column",
    "HashedCategoricalColumn": "categorical_column_with_hash_bucket",
    "IdentityCategoricalColumn": "categorical_column_with_identity",
    "VocabularyListCategoricalColumn": "categorical_column_with_vocabulary_list",
}


def _described(part: Any) -> Any:
    if type(part).__name__ in _MAKERS:
        return {"column": type(part).__name__, "fields": list(map(_described, part))}
    if isinstance(part, list | tuple):
        return list(map(_described, part))
    if isinstance(part, tf.DType):
        return {"type": part.name}
    if type(part).__module__.startswith("tensorflow."):
        return None  # The default initializer.
    plain = part.item() if isinstance(part, np.generic) else part
    return keras.saving.serialize_keras_object(plain)


def _made(part: Any) -> Any:
    if isinstance(part, list | tuple):
        return list(map(_made, part))
    if isinstance(part, dict) and "column" in part:
        return getattr(tf.feature_column, _MAKERS[part["column"]])(*_made(part["fields"]))
    if isinstance(part, dict) and "type" in part:
        return tf.as_dtype(part["type"])
    return keras.saving.deserialize_keras_object(part)


@_saved
class DenseFeatures(keras.layers.Layer):  # type: ignore[misc]
    """Joins numeric feature columns, in the order of their names."""

    def __init__(self, feature_columns: Any, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        is_one = hasattr(feature_columns, "name")
        given = [feature_columns] if is_one else feature_columns
        columns = sorted(given, key=lambda column: column.name)
        self.columns: Callable[[], list[Any]] = lambda: columns  # Keras would take them apart.

    def call(self, features: dict[str, Any]) -> Any:
        return ops.concatenate([self.dense(one, features) for one in self.columns()], axis=1)

    def dense(self, column: Any, features: dict[str, Any]) -> Any:
        values = features[column.key]
        values = column.normalizer_fn(values) if column.normalizer_fn else values
        return ops.reshape(ops.cast(values, "float32"), (-1, column.variable_shape.num_elements()))

    def get_config(self) -> Any:
        columns = _described(self.columns())
        return {"columns": columns, "name": self.name, "trainable": self.trainable}

    @classmethod
    def from_config(cls, config: Any) -> Any:
        rest = dict(config)
        return cls(_made(rest.pop("columns")), **rest)


def _rows(values: Any) -> Any:
    return tf.reshape(values, (tf.shape(values)[0], -1))


def _given(values: Any) -> Any:
    """The text or the integers of a feature. "" and -1 stand for none."""
    values = _rows(values)
    return values if values.dtype == tf.string else tf.cast(values, tf.int64)


def _is_there(values: Any) -> Any:
    return tf.not_equal(values, "" if values.dtype == tf.string else tf.constant(-1, tf.int64))


def _hashed(values: Any, count: int) -> Any:
    text = values if values.dtype == tf.string else tf.strings.as_string(values)
    return tf.strings.to_hash_bucket_fast(text, count)


@_saved
class CategoricalFeatures(DenseFeatures):
    """Also takes buckets, and the indicators and embeddings of categories."""

    def build(self, input_shape: Any) -> None:
        self.tables = {
            one.name: self.add_weight(
                (one.categorical_column.num_buckets, one.dimension),
                lambda shape, dtype, one=one: one.initializer(shape, dtype=tf.as_dtype(dtype)),
                trainable=one.trainable,
                name=one.name,
            )
            for one in self.columns()
            if hasattr(one, "combiner")
        }

    def dense(self, column: Any, features: dict[str, Any]) -> Any:
        if hasattr(column, "boundaries"):
            each = tf.one_hot(self.buckets(column, features), len(column.boundaries) + 1)
            return tf.reshape(each, (-1, column.variable_shape.num_elements()))
        if not hasattr(column, "categorical_column"):
            return super().dense(column, features)
        ids = self.ids(column.categorical_column, features)
        if not hasattr(column, "combiner"):
            return tf.reduce_sum(tf.one_hot(ids, column.categorical_column.num_buckets), 1)
        rows = tf.gather(self.tables[column.name].value, tf.maximum(ids, 0))
        rows = tf.clip_by_norm(rows, column.max_norm, [2]) if column.max_norm else rows
        counts = tf.cast(ids >= 0, rows.dtype)[..., None]
        power = {"sum": 0.0, "sqrtn": 0.5, "mean": 1.0}[column.combiner]
        return tf.reduce_sum(rows * counts, 1) / tf.maximum(tf.reduce_sum(counts, 1), 1) ** power

    def buckets(self, column: Any, features: dict[str, Any]) -> Any:
        values = super().dense(column.source_column, features)[..., None]
        edges = tf.constant(column.boundaries, tf.float32)
        return tf.reduce_sum(tf.cast(values >= edges, tf.int64), 2)

    def part_of_cross(self, key: Any, features: dict[str, Any]) -> Any:
        """An unknown category counts in a cross, as -1."""
        if isinstance(key, str):
            return _given(features[key])
        ids = self.ids(key, features)
        places = tf.where(_is_there(_given(features[key.key]) if hasattr(key, "key") else ids))
        return tf.SparseTensor(places, tf.gather_nd(ids, places), tf.shape(ids, tf.int64))

    def ids(self, column: Any, features: dict[str, Any]) -> Any:
        """The categories of each sample, with -1 for none."""
        if hasattr(column, "boundaries"):
            each = self.buckets(column, features)
            return each + tf.range(each.shape[1], dtype=tf.int64) * (len(column.boundaries) + 1)
        if hasattr(column, "hash_key"):
            parts = [self.part_of_cross(key, features) for key in _leaves(column)]
            crossed = tf.sparse.cross_hashed(parts, column.hash_bucket_size, column.hash_key)
            return tf.sparse.to_dense(crossed, -1)
        values = _given(features[column.key])
        if hasattr(column, "hash_bucket_size"):
            found = _hashed(values, column.hash_bucket_size)
        elif hasattr(column, "vocabulary_list"):
            words, extra = column.vocabulary_list, column.num_oov_buckets
            hits = tf.equal(values[..., None], tf.constant(words, values.dtype))
            other = len(words) + _hashed(values, extra) if extra else column.default_value
            found = tf.where(tf.reduce_any(hits, 2), tf.argmax(hits, 2), other)
        else:
            is_known = (values >= 0) & (values < column.num_buckets)
            other = values if column.default_value is None else column.default_value
            found = tf.where(is_known, values, other)
        return tf.where(_is_there(values), found, -1)


def _leaves(cross: Any) -> list[Any]:
    nested = (_leaves(key) if hasattr(key, "hash_key") else [key] for key in cross.keys)
    return [leaf for leaves in nested for leaf in leaves]
