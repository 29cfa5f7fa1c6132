"""A linear-chain conditional random field over padded sequences.

Potentials are [batch, time, tags]; `transition_params[i, j]` scores tag j following tag i.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow as tf


def crf_log_likelihood(
    inputs: tf.Tensor, tag_indices: Any, sequence_lengths: Any, transition_params: Any = None
) -> tuple[tf.Tensor, Any]:
    """The log-likelihood of each tag sequence, and the transitions (made here if not given)."""
    inputs = tf.convert_to_tensor(inputs)
    if transition_params is None:
        bound = (3 / inputs.shape[2]) ** 0.5
        transition_params = tf.Variable(tf.random.uniform([inputs.shape[2]] * 2, -bound, bound))
    score = crf_sequence_score(inputs, tag_indices, sequence_lengths, transition_params)
    return score - crf_log_norm(inputs, sequence_lengths, transition_params), transition_params


def crf_sequence_score(
    inputs: tf.Tensor, tag_indices: Any, sequence_lengths: Any, transition_params: Any
) -> tf.Tensor:
    """The unnormalised score of each tag sequence."""
    unary = crf_unary_score(tag_indices, sequence_lengths, inputs)
    return unary + crf_binary_score(tag_indices, sequence_lengths, transition_params)


def crf_multitag_sequence_score(
    inputs: tf.Tensor, tag_bitmap: Any, sequence_lengths: Any, transition_params: Any
) -> tf.Tensor:
    """The log of the summed scores of all sequences that keep to the tags marked true."""
    allowed = tf.where(tag_bitmap, inputs, -np.inf)
    return crf_log_norm(allowed, sequence_lengths, transition_params)


def crf_unary_score(tag_indices: Any, sequence_lengths: Any, inputs: tf.Tensor) -> tf.Tensor:
    """The sum of the potentials of the given tags."""
    tags, real = _without_padding(tag_indices, sequence_lengths)
    scores = tf.gather(inputs[:, : tf.shape(tags)[1]], tags, batch_dims=2)
    return tf.reduce_sum(scores * tf.cast(real, scores.dtype), 1)


def crf_binary_score(tag_indices: Any, sequence_lengths: Any, transition_params: Any) -> tf.Tensor:
    """The sum of the scores of the transitions between the given tags."""
    tags, real = _without_padding(tag_indices, sequence_lengths)
    scores = tf.gather_nd(transition_params, tf.stack([tags[:, :-1], tags[:, 1:]], 2))
    return tf.reduce_sum(scores * tf.cast(real[:, 1:], scores.dtype), 1)


def crf_log_norm(inputs: tf.Tensor, sequence_lengths: Any, transition_params: Any) -> tf.Tensor:
    """The log of the summed scores of all tag sequences; zero for an empty sequence."""
    scores = _forward(inputs, transition_params, sequence_lengths, tf.reduce_logsumexp)
    total = tf.reduce_logsumexp(scores[-1], 1)
    return tf.where(tf.greater(sequence_lengths, 0), total, tf.zeros_like(total))


def crf_decode(
    potentials: tf.Tensor, transition_params: Any, sequence_length: Any
) -> tuple[tf.Tensor, tf.Tensor]:
    """The best tags, [batch, time] and padded with zeros, and their scores."""
    potentials = tf.convert_to_tensor(potentials)
    lengths = tf.maximum(tf.cast(sequence_length, tf.int32), 1)
    scores = _forward(potentials, transition_params, lengths, tf.reduce_max)
    arrivals = tf.transpose(transition_params)

    def step_back(next_tags: tf.Tensor, step: tuple[tf.Tensor, tf.Tensor]) -> tf.Tensor:
        time, best_so_far = step
        onward = tf.where((time + 1 < lengths)[:, None], tf.gather(arrivals, next_tags), 0)
        tags = tf.argmax(best_so_far + onward, 1, output_type=tf.int32)
        return tf.where(time < lengths, tags, tf.zeros_like(next_tags))

    steps = tf.range(tf.shape(potentials)[1]), scores
    tags = tf.scan(step_back, steps, tf.zeros_like(lengths), reverse=True)
    tags = tf.transpose(tags)
    tags.set_shape(potentials.shape[:2])
    return tags, tf.reduce_max(scores[-1], 1)


def viterbi_decode(score: Any, transition_params: Any) -> tuple[list[int], Any]:
    """The best tags of one [time, tags] NumPy array, and their score."""
    best = score[0]
    origins = []
    for potentials in score[1:]:
        paths = best[:, None] + transition_params
        origins.append(paths.argmax(0))
        best = (paths.max(0) + potentials).astype(score.dtype)
    tags = [int(best.argmax())]
    for origin in reversed(origins):
        tags.append(int(origin[tags[-1]]))
    return tags[::-1], best.max()


def _without_padding(tag_indices: Any, lengths: Any) -> tuple[tf.Tensor, tf.Tensor]:
    """The tags with a valid one in place of any padding, and which of them are real."""
    tags = tf.cast(tag_indices, tf.int32)
    real = tf.sequence_mask(lengths, tf.shape(tags)[1])
    return tf.where(real, tags, 0), real


def _forward(
    potentials: tf.Tensor, transitions: Any, lengths: Any, combine: Callable[..., tf.Tensor]
) -> tf.Tensor:
    """[time, batch, tags]: the combined score of the paths to each tag, held past the end."""
    steps = tf.transpose(potentials, [1, 0, 2])
    transitions = tf.convert_to_tensor(transitions, steps.dtype)
    lengths = tf.cast(lengths, tf.int32)

    def advance(scores: tf.Tensor, step: tuple[tf.Tensor, tf.Tensor]) -> tf.Tensor:
        time, unary = step
        advanced = unary + combine(scores[:, :, None] + transitions, 1)
        return tf.where(((time > 0) & (time < lengths))[:, None], advanced, scores)

    return tf.scan(advance, (tf.range(tf.shape(steps)[0]), steps), steps[0])
