"""Attention that can only move forward through the memory (arXiv:1704.00784)."""

from functools import partial
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from ..rnn.rnn_base import Nest
from .seq2seq_attention import BaseAttentionMechanism, bahdanau_score, luong_score, projection


def safe_cumprod(x: Any, *args: Any, **kwargs: Any) -> tf.Tensor:
    """`tf.cumprod` of probabilities, done in logarithms so that its gradient stays finite."""
    x = tf.convert_to_tensor(x)
    logs = tf.log(tf.clip_by_value(x, np.finfo(x.dtype.as_numpy_dtype).tiny, 1))
    return tf.exp(tf.cumsum(logs, *args, **kwargs))


def monotonic_attention(p_choose_i: Any, previous_attention: Any, mode: str) -> tf.Tensor:
    """Where attention stops, given where it was and the chance of stopping at each step.

    "recursive" is exact, "parallel" is its closed form, and "hard" needs chances of 0 or 1.
    """
    stop, previous = tf.convert_to_tensor(p_choose_i), tf.convert_to_tensor(previous_attention)
    if mode == "recursive":
        moved_on = tf.concat([tf.ones_like(stop[:, :1]), 1 - stop[:, :-1]], 1)
        reached = tf.scan(
            lambda before, step: before * step[0] + step[1],
            (tf.transpose(moved_on), tf.transpose(previous)),
            tf.zeros_like(stop[:, 0]),
        )
        return stop * tf.transpose(reached)
    if mode == "parallel":
        passed = safe_cumprod(1 - stop, axis=1, exclusive=True)
        return stop * passed * tf.cumsum(previous / tf.clip_by_value(passed, 1e-10, 1.0), 1)
    if mode == "hard":
        stop *= tf.cumsum(previous, 1)
        return stop * tf.cumprod(1 - stop, 1, exclusive=True)
    raise ValueError(f"{mode!r} is none of the modes: hard, parallel, recursive")


def monotonic_probability_fn(
    score: tf.Tensor,
    previous_alignments: tf.Tensor,
    sigmoid_noise: float,
    mode: str,
    seed: int | None = None,
) -> tf.Tensor:
    """Alignments from scores. Noise pushes training towards chances near 0 and 1."""
    if sigmoid_noise > 0:
        score += sigmoid_noise * tf.random_normal(tf.shape(score), dtype=score.dtype, seed=seed)
    stop = tf.cast(score > 0, score.dtype) if mode == "hard" else tf.sigmoid(score)
    return monotonic_attention(stop, previous_alignments, mode)


class BaseMonotonicAttentionMechanism(BaseAttentionMechanism):
    """Starts with all its attention on the first step of the memory."""

    _score_bias_init: float

    def initial_alignments(self, batch_size: Any, dtype: tf.DType) -> tf.Tensor:
        return tf.one_hot(tf.zeros([batch_size], tf.int32), self._alignments_size, dtype=dtype)

    def _align(self, score: tf.Tensor, state: Nest) -> tuple[tf.Tensor, Nest]:
        start = tf.constant_initializer(self._score_bias_init)
        score += tf.get_variable("attention_score_bias", [], score.dtype, start)
        alignments = self._probability_fn(score, state)
        return alignments, alignments


def _probability(noise: float, mode: str, seed: int | None) -> Any:
    return partial(monotonic_probability_fn, sigmoid_noise=noise, mode=mode, seed=seed)


class BahdanauMonotonicAttention(BaseMonotonicAttentionMechanism):
    """Monotonic attention with additive scores."""

    def __init__(
        self,
        num_units: int,
        memory: tf.Tensor,
        memory_sequence_length: Any = None,
        normalize: bool = False,
        score_mask_value: Any = None,
        sigmoid_noise: float = 0.0,
        sigmoid_noise_seed: int | None = None,
        score_bias_init: float = 0.0,
        mode: str = "parallel",
        dtype: tf.DType | None = None,
        name: str = "BahdanauMonotonicAttention",
    ) -> None:
        super().__init__(
            projection(num_units, "query_layer", dtype),
            memory,
            _probability(sigmoid_noise, mode, sigmoid_noise_seed),
            memory_sequence_length,
            projection(num_units, "memory_layer", dtype),
            score_mask_value=score_mask_value,
            name=name,
        )
        self._num_units = num_units
        self._normalize = normalize
        self._score_bias_init = score_bias_init

    def __call__(self, query: tf.Tensor, state: Nest) -> tuple[tf.Tensor, Nest]:
        with tf.variable_scope(None, "bahdanau_monotonic_attention", [query]):
            score = bahdanau_score(self.query_layer(query), self._keys, bool(self._normalize))
            return self._align(score, state)


class LuongMonotonicAttention(BaseMonotonicAttentionMechanism):
    """Monotonic attention with multiplicative scores."""

    def __init__(
        self,
        num_units: int,
        memory: tf.Tensor,
        memory_sequence_length: Any = None,
        scale: bool = False,
        score_mask_value: Any = None,
        sigmoid_noise: float = 0.0,
        sigmoid_noise_seed: int | None = None,
        score_bias_init: float = 0.0,
        mode: str = "parallel",
        dtype: tf.DType | None = None,
        name: str = "LuongMonotonicAttention",
    ) -> None:
        super().__init__(
            None,
            memory,
            _probability(sigmoid_noise, mode, sigmoid_noise_seed),
            memory_sequence_length,
            projection(num_units, "memory_layer", dtype),
            score_mask_value=score_mask_value,
            name=name,
        )
        self._num_units = num_units
        self._scale = scale
        self._score_bias_init = score_bias_init

    def __call__(self, query: tf.Tensor, state: Nest) -> tuple[tf.Tensor, Nest]:
        with tf.variable_scope(None, "luong_monotonic_attention", [query]):
            return self._align(luong_score(query, self._keys, bool(self._scale)), state)
