"""Running cells over whole sequences: stacked in both directions, or as one time-major call."""

import abc
from collections.abc import Callable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from .rnn_base import Nest

_Stacked = tuple[Nest, tuple[Nest, ...], tuple[Nest, ...]]


def _stack(
    run_layer: Callable[..., tuple[Nest, Nest, Nest]],
    inputs: Nest,
    cells: tuple[Sequence[Any], Sequence[Any]],
    initial_states: tuple[Sequence[Nest] | None, Sequence[Nest] | None],
    scope: Any,
) -> _Stacked:
    if not cells[0]:
        raise ValueError("At least one layer of cells is needed")
    starts = [states or [None] * len(cells[0]) for states in initial_states]
    forward, backward = [], []
    with tf.variable_scope(scope or "stack_bidirectional_rnn"):
        for index, layer in enumerate(zip(*cells, *starts, strict=True)):
            with tf.variable_scope(f"cell_{index}"):
                inputs, state_fw, state_bw = run_layer(inputs, *layer)
            forward.append(state_fw)
            backward.append(state_bw)
    return inputs, tuple(forward), tuple(backward)


def stack_bidirectional_rnn(
    cells_fw: Sequence[Any],
    cells_bw: Sequence[Any],
    inputs: Sequence[tf.Tensor],
    initial_states_fw: Sequence[Nest] | None = None,
    initial_states_bw: Sequence[Nest] | None = None,
    dtype: tf.DType | None = None,
    sequence_length: Any = None,
    scope: Any = None,
) -> _Stacked:
    """Unrolled bidirectional layers, each reading both directions of the layer below."""

    def run_layer(steps: Nest, cell_fw: Any, cell_bw: Any, *starts: Nest) -> Any:
        return tf.nn.static_bidirectional_rnn(
            cell_fw, cell_bw, steps, *starts, dtype, sequence_length, tf.get_variable_scope()
        )

    starts = initial_states_fw, initial_states_bw
    return _stack(run_layer, inputs, (cells_fw, cells_bw), starts, scope)


def stack_bidirectional_dynamic_rnn(
    cells_fw: Sequence[Any],
    cells_bw: Sequence[Any],
    inputs: tf.Tensor,
    initial_states_fw: Sequence[Nest] | None = None,
    initial_states_bw: Sequence[Nest] | None = None,
    dtype: tf.DType | None = None,
    sequence_length: Any = None,
    parallel_iterations: int | None = None,
    time_major: bool = False,
    scope: Any = None,
    swap_memory: bool = False,
) -> _Stacked:
    """Looped bidirectional layers, each reading both directions of the layer below."""

    def run_layer(steps: tf.Tensor, cell_fw: Any, cell_bw: Any, *starts: Nest) -> Any:
        outputs, states = tf.nn.bidirectional_dynamic_rnn(
            cell_fw,
            cell_bw,
            steps,
            sequence_length,
            *starts,
            dtype=dtype,
            parallel_iterations=parallel_iterations,
            swap_memory=swap_memory,
            time_major=time_major,
        )
        return tf.concat(outputs, 2), *states

    starts = initial_states_fw, initial_states_bw
    return _stack(run_layer, inputs, (cells_fw, cells_bw), starts, scope)


class FusedRNNCell(abc.ABC):
    """Runs over a whole time-major sequence, given as a tensor or a list of steps."""

    @abc.abstractmethod
    def __call__(
        self,
        inputs: Nest,
        initial_state: Nest = None,
        dtype: tf.DType | None = None,
        sequence_length: Any = None,
        scope: Any = None,
    ) -> tuple[Nest, Nest]:
        """Return the outputs, in the form of the inputs, and the final state."""


class FusedRNNCellAdaptor(FusedRNNCell):
    """Makes an ordinary cell a `FusedRNNCell`."""

    def __init__(self, cell: Any, use_dynamic_rnn: bool = False) -> None:
        self._cell = cell
        self._use_dynamic_rnn = use_dynamic_rnn

    def __call__(
        self,
        inputs: Nest,
        initial_state: Nest = None,
        dtype: tf.DType | None = None,
        sequence_length: Any = None,
        scope: Any = None,
    ) -> tuple[Nest, Nest]:
        as_list = isinstance(inputs, list)
        if self._use_dynamic_rnn:
            sequence = tf.stack(inputs) if as_list else inputs
            outputs, state = tf.nn.dynamic_rnn(
                self._cell,
                sequence,
                sequence_length,
                initial_state,
                dtype,
                time_major=True,
                scope=scope,
            )
            return tf.unstack(outputs) if as_list else outputs, state
        steps = inputs if as_list else tf.unstack(inputs)
        outputs, state = tf.nn.static_rnn(
            self._cell, steps, initial_state, dtype, sequence_length, scope
        )
        return outputs if as_list else tf.stack(outputs), state


class TimeReversedFusedRNN(FusedRNNCell):
    """Runs a fused cell from the end of each sequence to its start."""

    def __init__(self, cell: Any) -> None:
        self._cell = cell

    def __call__(
        self,
        inputs: Nest,
        initial_state: Nest = None,
        dtype: tf.DType | None = None,
        sequence_length: Any = None,
        scope: Any = None,
    ) -> tuple[Nest, Nest]:
        outputs, state = self._cell(
            _reverse(inputs, sequence_length),
            initial_state=initial_state,
            dtype=dtype,
            sequence_length=sequence_length,
            scope=scope,
        )
        return _reverse(outputs, sequence_length), state


def _reverse(sequence: Nest, lengths: Any) -> Nest:
    if isinstance(sequence, list):
        return sequence[::-1]
    if lengths is None:
        return tf.reverse(sequence, [0])
    return tf.reverse_sequence(sequence, lengths, seq_axis=0, batch_axis=1)
