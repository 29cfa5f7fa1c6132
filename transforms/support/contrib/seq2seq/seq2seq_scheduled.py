"""Scheduled sampling: training on the decoder's own output part of the time (arXiv:1506.03099)."""

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from ..rnn.rnn_base import Nest, transpose_batch_time
from .seq2seq_helpers import TrainingHelper, draw_ids, embedding_function, unstack_ta


class _ScheduledHelper(TrainingHelper):
    """Replaces the true next input in the rows that `sample` picked."""

    _sampling_probability: tf.Tensor

    def _toss(self, seed: int | None) -> tf.Tensor:
        dtype = self._sampling_probability.dtype
        draws = tf.random_uniform([self.batch_size], dtype=dtype, seed=seed)
        return draws < self._sampling_probability

    def _picked(self, sample_ids: tf.Tensor) -> tf.Tensor:
        raise NotImplementedError

    def _own_inputs(self, time: Any, outputs: Nest, sample_ids: Nest, rows: tf.Tensor) -> tf.Tensor:
        raise NotImplementedError

    def next_inputs(
        self,
        time: Any,
        outputs: Nest,
        state: Nest,
        sample_ids: Nest = None,
        name: str | None = None,
    ) -> tuple[tf.Tensor, Nest, Nest]:
        finished, truth, state = super().next_inputs(time, outputs, state)
        picked = self._picked(sample_ids)

        def mix() -> tf.Tensor:
            rows = tf.cast(tf.where(picked), tf.int32)
            own = self._own_inputs(time, outputs, sample_ids, rows)
            return tf.where(picked, tf.scatter_nd(rows, own, tf.shape(truth)), truth)

        unchanged = tf.reduce_all(finished) | ~tf.reduce_any(picked)
        return finished, tf.cond(unchanged, lambda: truth, mix), state


class ScheduledEmbeddingTrainingHelper(_ScheduledHelper):
    """Sometimes feeds the embedding of a drawn id. The sample is -1 where it fed the truth."""

    def __init__(
        self,
        inputs: Any,
        sequence_length: Any,
        embedding: Any,
        sampling_probability: Any,
        time_major: bool = False,
        seed: int | None = None,
        scheduling_seed: int | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(inputs, sequence_length, time_major, name)
        self._embedding_fn = embedding_function(embedding)
        self._sampling_probability = tf.convert_to_tensor(sampling_probability)
        self._seed = seed
        self._scheduling_seed = scheduling_seed

    def sample(self, time: Any, outputs: Nest, state: Nest = None, name: str | None = None) -> Nest:
        return tf.where_v2(self._toss(self._scheduling_seed), draw_ids(outputs, self._seed), -1)

    def _picked(self, sample_ids: tf.Tensor) -> tf.Tensor:
        return sample_ids >= 0

    def _own_inputs(self, time: Any, outputs: Nest, sample_ids: Nest, rows: tf.Tensor) -> tf.Tensor:
        return self._embedding_fn(tf.gather_nd(sample_ids, rows))


class ScheduledOutputTrainingHelper(_ScheduledHelper):
    """Sometimes feeds the output itself. The sample is 1 there, and 0 where it fed the truth."""

    def __init__(
        self,
        inputs: Any,
        sequence_length: Any,
        sampling_probability: Any,
        time_major: bool = False,
        seed: int | None = None,
        next_inputs_fn: Callable[[tf.Tensor], tf.Tensor] | None = None,
        auxiliary_inputs: Any = None,
        name: str | None = None,
    ) -> None:
        self._auxiliary_input_tas = None
        if auxiliary_inputs is not None:
            extra = tf.convert_to_tensor(auxiliary_inputs)
            inputs = tf.concat([inputs, extra], -1)
            steps = extra if time_major else transpose_batch_time(extra)
            self._auxiliary_input_tas = unstack_ta(steps)
        super().__init__(inputs, sequence_length, time_major, name)
        self._sampling_probability = tf.convert_to_tensor(sampling_probability)
        self._seed = seed
        self._next_inputs_fn = next_inputs_fn

    def sample(self, time: Any, outputs: Nest, state: Nest = None, name: str | None = None) -> Nest:
        return tf.cast(self._toss(self._seed), tf.int32)

    def _picked(self, sample_ids: tf.Tensor) -> tf.Tensor:
        return sample_ids > 0

    def _own_inputs(self, time: Any, outputs: Nest, sample_ids: Nest, rows: tf.Tensor) -> tf.Tensor:
        own = tf.gather_nd(outputs, rows)
        if self._next_inputs_fn is not None:
            own = self._next_inputs_fn(own)
        if self._auxiliary_input_tas is None:
            return own
        return tf.concat([own, tf.gather_nd(self._auxiliary_input_tas.read(time + 1), rows)], -1)
