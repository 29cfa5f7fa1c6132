"""The decoding loop, and the decoder that joins a cell to a helper."""

import abc
import contextlib
from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf

from ..rnn.rnn_base import (
    Nest,
    assert_like_rnncell,
    static_size,
    transpose_batch_time,
    zero_state_tensors,
)


class Decoder(abc.ABC):
    """What `dynamic_decode` runs. The output's size and type are for one step of one sequence."""

    @property
    def batch_size(self) -> Any:
        raise NotImplementedError

    @property
    def output_size(self) -> Nest:
        raise NotImplementedError

    @property
    def output_dtype(self) -> Nest:
        raise NotImplementedError

    @property
    def tracks_own_finished(self) -> bool:
        """True if `step` reorders sequences, so that a finished row may come back to life."""
        return False

    @abc.abstractmethod
    def initialize(self, name: str | None = None) -> tuple[tf.Tensor, Nest, Nest]:
        """Return which sequences are finished, the first inputs and the first state."""

    @abc.abstractmethod
    def step(
        self, time: Any, inputs: Nest, state: Nest, name: str | None = None
    ) -> tuple[Nest, Nest, Nest, tf.Tensor]:
        """Return the outputs, the next state, the next inputs and which sequences are finished."""

    def finalize(self, outputs: Nest, final_state: Nest, sequence_lengths: Any) -> Any:
        """Return the time-major outputs and the state as the caller should get them."""
        return outputs, final_state


class BasicDecoderOutput(NamedTuple):
    rnn_output: Nest
    sample_id: Nest


class BasicDecoder(Decoder):
    """Runs a cell, then the output layer, and lets a helper choose the next input."""

    def __init__(
        self, cell: Any, helper: Any, initial_state: Nest, output_layer: Any = None
    ) -> None:
        assert_like_rnncell("cell", cell)
        self._cell = cell
        self._helper = helper
        self._initial_state = initial_state
        self._output_layer = output_layer

    @property
    def batch_size(self) -> Any:
        return self._helper.batch_size

    def _rnn_output_size(self) -> Nest:
        if self._output_layer is None:
            return self._cell.output_size
        batched = tf.nest.map_structure(tf.TensorShape([None]).concatenate, self._cell.output_size)
        shapes = self._output_layer.compute_output_shape(batched)
        return tf.nest.map_structure(lambda shape: shape[1:], shapes)

    @property
    def output_size(self) -> Nest:
        return BasicDecoderOutput(self._rnn_output_size(), self._helper.sample_ids_shape)

    @property
    def output_dtype(self) -> Nest:
        dtype = tf.nest.flatten(self._initial_state)[0].dtype
        dtypes = tf.nest.map_structure(lambda _: dtype, self._rnn_output_size())
        return BasicDecoderOutput(dtypes, self._helper.sample_ids_dtype)

    def initialize(self, name: str | None = None) -> tuple[tf.Tensor, Nest, Nest]:
        finished, inputs = self._helper.initialize()
        return finished, inputs, self._initial_state

    def step(
        self, time: Any, inputs: Nest, state: Nest, name: str | None = None
    ) -> tuple[Nest, Nest, Nest, tf.Tensor]:
        with tf.name_scope(name, "BasicDecoderStep"):
            outputs, state = self._cell(inputs, state)
            if self._output_layer is not None:
                outputs = self._output_layer(outputs)
            ids = self._helper.sample(time=time, outputs=outputs, state=state)
            finished, inputs, state = self._helper.next_inputs(
                time=time, outputs=outputs, state=state, sample_ids=ids
            )
        return BasicDecoderOutput(outputs, ids), state, inputs, finished


def dynamic_decode(
    decoder: Decoder,
    output_time_major: bool = False,
    impute_finished: bool = False,
    maximum_iterations: Any = None,
    parallel_iterations: int = 32,
    swap_memory: bool = False,
    scope: Any = None,
) -> tuple[Nest, Nest, tf.Tensor]:
    """Step until every sequence is finished; return the outputs, the state and the lengths.

    With `impute_finished`, a finished sequence outputs zeros and keeps its last state.
    """

    def step(
        time: Any, arrays: Nest, state: Nest, inputs: Nest, finished: Any, lengths: Any
    ) -> Nest:
        outputs, next_state, inputs, next_finished = decoder.step(time, inputs, state)
        if not decoder.tracks_own_finished:
            next_finished = tf.logical_or(next_finished, finished)
        lengths = tf.where(finished, lengths, tf.fill(tf.shape(lengths), time + 1))
        if impute_finished:
            outputs = _hold(finished, zeros, outputs)
            next_state = _hold(finished, state, next_state)
        arrays = tf.nest.map_structure(lambda array, new: array.write(time, new), arrays, outputs)
        return time + 1, arrays, next_state, inputs, next_finished, lengths

    def empty_array(size: Any, dtype: tf.DType) -> tf.TensorArray:
        shape = None
        if isinstance(size, tf.TensorShape) and size.ndims:
            shape = tf.TensorShape([static_size(decoder.batch_size)]).concatenate(size)
        return tf.TensorArray(dtype, 0, dynamic_size=True, element_shape=shape)

    with tf.variable_scope(scope, "decoder"):
        if maximum_iterations is not None:
            maximum_iterations = tf.convert_to_tensor(maximum_iterations, tf.int32)
        finished, inputs, state = decoder.initialize()
        layout = decoder.output_size, decoder.output_dtype
        zeros = tf.nest.map_structure(
            lambda size, dtype: zero_state_tensors(size, decoder.batch_size, dtype), *layout
        )
        arrays = tf.nest.map_structure(empty_array, *layout)
        _, arrays, state, _, _, lengths = tf.while_loop(
            lambda time, arrays, state, inputs, finished, lengths: ~tf.reduce_all(finished),
            step,
            (0, arrays, state, inputs, finished, tf.zeros_like(finished, tf.int32)),
            parallel_iterations=parallel_iterations,
            maximum_iterations=maximum_iterations,
            swap_memory=swap_memory,
        )
        outputs = tf.nest.map_structure(lambda array: array.stack(), arrays)
        with contextlib.suppress(NotImplementedError):
            outputs, state = decoder.finalize(outputs, state, lengths)
        if not output_time_major:
            outputs = tf.nest.map_structure(transpose_batch_time, outputs)
    return outputs, state, lengths


def _hold(finished: tf.Tensor, held: Nest, fresh: Nest) -> Nest:
    """Take `held` in the finished rows. Counters and histories have no rows, and move on."""

    def choose(old: Any, new: Any) -> Any:
        if isinstance(old, tf.TensorArray):
            return new
        new.set_shape(old.shape)
        return new if new.shape.ndims == 0 else tf.where(finished, old, new)

    return tf.nest.map_structure(choose, held, fresh)
