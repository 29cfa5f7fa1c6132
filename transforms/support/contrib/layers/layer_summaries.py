"""Summaries for TensorBoard, chosen by the shape and origin of a tensor."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterable

import tensorflow.compat.v1 as tf

_Summarizer = Callable[[tf.Tensor], "tf.Tensor | None"]


def summarize_tensor(tensor: tf.Tensor, tag: str | None = None) -> tf.Tensor | None:
    """A scalar summary or a histogram; nothing for strings and booleans."""
    if tensor.dtype.base_dtype in (tf.string, tf.bool):
        return None
    summarize = tf.summary.scalar if tensor.shape.rank == 0 else tf.summary.histogram
    return summarize(tag or f"{tensor.op.name}_summary", tensor)


def summarize_activation(op: tf.Tensor) -> tf.Tensor | None:
    """A histogram and, for a rectifier, the share of its units that are saturated."""
    name, kind = op.op.name, op.op.type
    if kind in ("Relu", "Softplus", "Relu6"):
        tf.summary.scalar(f"{name}/zeros", tf.reduce_mean(tf.cast(op.op.inputs[0] < 0, tf.float32)))
    if kind == "Relu6":
        tf.summary.scalar(f"{name}/sixes", tf.reduce_mean(tf.cast(op.op.inputs[0] > 6, tf.float32)))
    return tf.summary.histogram(f"{name}/activation", op)


def summarize_tensors(
    tensors: Iterable[tf.Tensor], summarizer: _Summarizer = summarize_tensor
) -> list[tf.Tensor | None]:
    return [summarizer(tensor) for tensor in tensors]


def summarize_collection(
    collection: str, name_filter: str | None = None, summarizer: _Summarizer = summarize_tensor
) -> list[tf.Tensor | None]:
    tensors = tf.get_collection(collection)
    return [summarizer(each) for each in tensors if re.match(name_filter or "", each.op.name)]


def summarize_activations(
    name_filter: str | None = None, summarizer: _Summarizer = summarize_activation
) -> list[tf.Tensor | None]:
    return summarize_collection(tf.GraphKeys.ACTIVATIONS, name_filter, summarizer)


summarize_variables = functools.partial(summarize_collection, tf.GraphKeys.GLOBAL_VARIABLES)
summarize_weights = functools.partial(summarize_collection, tf.GraphKeys.WEIGHTS)
summarize_biases = functools.partial(summarize_collection, tf.GraphKeys.BIASES)
