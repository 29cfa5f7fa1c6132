"""Summaries that are named after their tensors, and can also print them."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from typing import Any

import tensorflow.compat.v1 as tf


def _tag(tensor: tf.Tensor, name: str | None, prefix: str | None) -> str:
    return "/".join(filter(None, (prefix, name or tensor.op.name)))


def _add(
    kind: Callable[..., tf.Tensor],
    tensor: tf.Tensor,
    name: str | None = None,
    prefix: str | None = None,
    print_summary: bool = False,
) -> tf.Tensor:
    tag = _tag(tensor, name, prefix)
    if not print_summary:
        return kind(tag, tensor)
    summary = tf.Print(kind(tag, tensor, collections=[]), [tensor], tag)
    tf.add_to_collection(tf.GraphKeys.SUMMARIES, summary)
    return summary


def _add_each(
    add: Callable[..., tf.Tensor],
    tensors: Iterable[tf.Tensor],
    prefix: str | None = None,
    *args: Any,
    **kwargs: Any,
) -> list[tf.Tensor]:
    return [add(tensor, None, prefix, *args, **kwargs) for tensor in tensors]


def add_zero_fraction_summary(
    tensor: tf.Tensor,
    name: str | None = None,
    prefix: str | None = None,
    print_summary: bool = False,
) -> tf.Tensor:
    tag = f"{_tag(tensor, name, prefix)}/Fraction_of_Zero_Values"
    return _add(tf.summary.scalar, tf.nn.zero_fraction(tensor), tag, None, print_summary)


add_histogram_summary = functools.partial(_add, tf.summary.histogram)
add_image_summary = functools.partial(_add, tf.summary.image)
add_scalar_summary = functools.partial(_add, tf.summary.scalar)
add_histogram_summaries = functools.partial(_add_each, add_histogram_summary)
add_image_summaries = functools.partial(_add_each, add_image_summary)
add_scalar_summaries = functools.partial(_add_each, add_scalar_summary)
add_zero_fraction_summaries = functools.partial(_add_each, add_zero_fraction_summary)
