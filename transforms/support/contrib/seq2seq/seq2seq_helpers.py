"""Helpers, which choose a decoder's next input: from the truth, or from its own output."""

import abc
from collections.abc import Callable
from functools import partial
from typing import Any

import tensorflow.compat.v1 as tf

from ..rnn.rnn_base import Nest, transpose_batch_time

_Next = tuple[tf.Tensor, Nest, Nest]


def embedding_function(embedding: Any) -> Any:
    """An embedding is given as a function of ids, or as a table."""
    return embedding if callable(embedding) else partial(tf.nn.embedding_lookup, embedding)


def unstack_ta(inp: tf.Tensor) -> tf.TensorArray:
    """The steps of a time-major tensor."""
    return tf.TensorArray(inp.dtype, tf.shape(inp)[0], element_shape=inp.shape[1:]).unstack(inp)


def draw_ids(logits: tf.Tensor, seed: int | None) -> tf.Tensor:
    """One class from the softmax of each row."""
    return tf.random.categorical(logits, 1, tf.int32, seed)[:, 0]


class Helper(abc.ABC):
    """What `BasicDecoder` asks of a helper. Samples are scalar integers unless overridden."""

    _batch_size: Any

    @property
    def batch_size(self) -> Any:
        return self._batch_size

    @property
    def sample_ids_shape(self) -> tf.TensorShape:
        return tf.TensorShape([])

    @property
    def sample_ids_dtype(self) -> tf.DType:
        return tf.int32

    @abc.abstractmethod
    def initialize(self, name: str | None = None) -> tuple[tf.Tensor, Nest]:
        """Return which sequences are finished at the start, and the first inputs."""

    @abc.abstractmethod
    def sample(self, time: Any, outputs: Nest, state: Nest, name: str | None = None) -> Nest:
        """Return the ids chosen from this step's outputs."""

    @abc.abstractmethod
    def next_inputs(
        self, time: Any, outputs: Nest, state: Nest, sample_ids: Nest, name: str | None = None
    ) -> _Next:
        """Return which sequences are finished, the next inputs and the next state."""


class TrainingHelper(Helper):
    """Feeds the true sequence, whatever the decoder predicts."""

    def __init__(
        self, inputs: Any, sequence_length: Any, time_major: bool = False, name: str | None = None
    ) -> None:
        with tf.name_scope(name, "TrainingHelper", [inputs, sequence_length]):
            self._inputs = tf.convert_to_tensor(inputs, name="inputs")
            steps = self._inputs if time_major else transpose_batch_time(self._inputs)
            self._input_tas = unstack_ta(steps)
            self._zero_inputs = tf.zeros_like(steps[0])
            self._sequence_length = tf.convert_to_tensor(sequence_length, name="sequence_length")
            self._sequence_length.shape.assert_has_rank(1)
            self._batch_size = tf.size(self._sequence_length)

    @property
    def inputs(self) -> tf.Tensor:
        return self._inputs

    @property
    def sequence_length(self) -> tf.Tensor:
        return self._sequence_length

    def _read(self, time: Any) -> tuple[tf.Tensor, tf.Tensor]:
        finished = time >= self._sequence_length
        return finished, tf.cond(
            tf.reduce_all(finished), lambda: self._zero_inputs, lambda: self._input_tas.read(time)
        )

    def initialize(self, name: str | None = None) -> tuple[tf.Tensor, Nest]:
        return self._read(0)

    def sample(self, time: Any, outputs: Nest, state: Nest = None, name: str | None = None) -> Nest:
        return tf.argmax(outputs, -1, output_type=tf.int32)

    def next_inputs(
        self,
        time: Any,
        outputs: Nest,
        state: Nest,
        sample_ids: Nest = None,
        name: str | None = None,
    ) -> _Next:
        return *self._read(time + 1), state


class GreedyEmbeddingHelper(Helper):
    """Feeds back the embedding of the most likely id, until `end_token`."""

    def __init__(self, embedding: Any, start_tokens: Any, end_token: Any) -> None:
        self._embedding_fn = embedding_function(embedding)
        self._start_tokens = tf.convert_to_tensor(start_tokens, tf.int32, "start_tokens")
        self._end_token = tf.convert_to_tensor(end_token, tf.int32, "end_token")
        self._start_tokens.shape.assert_has_rank(1)
        self._end_token.shape.assert_has_rank(0)
        self._batch_size = tf.size(self._start_tokens)
        self._start_inputs = self._embedding_fn(self._start_tokens)

    def initialize(self, name: str | None = None) -> tuple[tf.Tensor, Nest]:
        return tf.fill([self._batch_size], False), self._start_inputs

    def sample(self, time: Any, outputs: Nest, state: Nest, name: str | None = None) -> Nest:
        return tf.argmax(outputs, -1, output_type=tf.int32)

    def next_inputs(
        self, time: Any, outputs: Nest, state: Nest, sample_ids: Nest, name: str | None = None
    ) -> _Next:
        finished = tf.equal(sample_ids, self._end_token)
        inputs = tf.cond(
            tf.reduce_all(finished),
            lambda: self._start_inputs,
            lambda: self._embedding_fn(sample_ids),
        )
        return finished, inputs, state


class SampleEmbeddingHelper(GreedyEmbeddingHelper):
    """Feeds back the embedding of an id drawn from the softmax of the outputs."""

    def __init__(
        self,
        embedding: Any,
        start_tokens: Any,
        end_token: Any,
        softmax_temperature: Any = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(embedding, start_tokens, end_token)
        self._softmax_temperature = softmax_temperature
        self._seed = seed

    def sample(self, time: Any, outputs: Nest, state: Nest, name: str | None = None) -> Nest:
        if self._softmax_temperature is not None:
            outputs /= self._softmax_temperature
        return draw_ids(outputs, self._seed)


class CustomHelper(Helper):
    """A helper made of three functions, which are called with the methods' keywords."""

    def __init__(
        self,
        initialize_fn: Callable[[], tuple[tf.Tensor, Nest]],
        sample_fn: Callable[..., Nest],
        next_inputs_fn: Callable[..., _Next],
        sample_ids_shape: Any = None,
        sample_ids_dtype: tf.DType | None = None,
    ) -> None:
        self._initialize_fn = initialize_fn
        self._sample_fn = sample_fn
        self._next_inputs_fn = next_inputs_fn
        self._sample_ids_shape = tf.TensorShape(sample_ids_shape or [])
        self._sample_ids_dtype = sample_ids_dtype or tf.int32

    @property
    def sample_ids_shape(self) -> tf.TensorShape:
        return self._sample_ids_shape

    @property
    def sample_ids_dtype(self) -> tf.DType:
        return self._sample_ids_dtype

    def initialize(self, name: str | None = None) -> tuple[tf.Tensor, Nest]:
        finished, inputs = self._initialize_fn()
        self._batch_size = tf.size(finished)
        return finished, inputs

    def sample(self, time: Any, outputs: Nest, state: Nest, name: str | None = None) -> Nest:
        return self._sample_fn(time=time, outputs=outputs, state=state)

    def next_inputs(
        self, time: Any, outputs: Nest, state: Nest, sample_ids: Nest, name: str | None = None
    ) -> _Next:
        return self._next_inputs_fn(time=time, outputs=outputs, state=state, sample_ids=sample_ids)


class InferenceHelper(CustomHelper):
    """Feeds back `sample_fn(outputs)`, through `next_inputs_fn` if given, until `end_fn`."""

    def __init__(
        self,
        sample_fn: Callable[[Nest], Nest],
        sample_shape: Any,
        sample_dtype: tf.DType,
        start_inputs: Any,
        end_fn: Callable[[Nest], tf.Tensor],
        next_inputs_fn: Callable[[Nest], Nest] | None = None,
    ) -> None:
        start_inputs = tf.convert_to_tensor(start_inputs, name="start_inputs")
        self._batch_size = tf.shape(start_inputs)[0]

        def feed_back(time: Any, outputs: Nest, state: Nest, sample_ids: Nest) -> _Next:
            inputs = next_inputs_fn(sample_ids) if next_inputs_fn else sample_ids
            return end_fn(sample_ids), inputs, state

        super().__init__(
            lambda: (tf.fill([self._batch_size], False), start_inputs),
            lambda time, outputs, state: sample_fn(outputs),
            feed_back,
            sample_shape,
            sample_dtype,
        )
