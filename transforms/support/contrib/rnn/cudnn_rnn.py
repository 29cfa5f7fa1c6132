"""The cuDNN recurrent layers, made of ordinary cells, so that they run on any device.

A cuDNN layer kept its weights in one opaque variable, but wrote them to checkpoints as the
kernels and biases of "compatible" cells. Those are the variables here, so old weights load.
Two things differ in training: an optimizer's slots for the opaque variable do not load, and a
gate has one bias where cuDNN trained two and added them.
"""

from typing import Any

import tensorflow.compat.v1 as tf

from .rnn_base import Nest, SingleStateCell, depth, transpose_batch_time
from .rnn_block import LSTMBlockCell

CUDNN_INPUT_LINEAR_MODE = "linear_input"
CUDNN_RNN_UNIDIRECTION = "unidirectional"
CUDNN_RNN_BIDIRECTION = "bidirectional"


class CudnnCompatibleLSTMCell(LSTMBlockCell):
    """One step of cuDNN's LSTM, which adds nothing to the forget gate."""

    def __init__(self, num_units: int, reuse: bool | None = None) -> None:
        super().__init__(num_units, 0.0, reuse=reuse, name="cudnn_compatible_lstm_cell")


class CudnnCompatibleGRUCell(SingleStateCell):
    """One step of cuDNN's GRU, which resets the state after projecting it, not before."""

    def __init__(
        self, num_units: int, reuse: bool | None = None, kernel_initializer: Any = None
    ) -> None:
        super().__init__(num_units, reuse)
        self._kernel_initializer = kernel_initializer

    def build(self, inputs_shape: tf.TensorShape) -> None:
        units, size = self._num_units, depth(inputs_shape)

        def affine(name: str, shape: list[int], bias_start: float = 0.0) -> Nest:
            names = f"{name}/kernel", f"{name}/bias"
            return self._add_affine(*names, shape, bias_start, self._kernel_initializer)

        self._gates = affine("gates", [size + units, 2 * units], 1.0)
        self._from_input = affine("candidate/input_projection", [size, units])
        self._from_state = affine("candidate/hidden_projection", [units, units])
        self.built = True

    def call(self, inputs: tf.Tensor, state: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        gates = tf.nn.xw_plus_b(tf.concat([inputs, state], 1), *self._gates)
        reset, keep = tf.split(tf.sigmoid(gates), 2, 1)
        candidate = tf.nn.xw_plus_b(inputs, *self._from_input)
        candidate += reset * tf.nn.xw_plus_b(state, *self._from_state)
        state = keep * state + (1 - keep) * tf.tanh(candidate)
        return state, state


class _CudnnRNN(tf.layers.Layer):  # type: ignore[misc]
    """Layers of cells. A state is a tuple of [layers * directions, batch, units] tensors."""

    _STATE_PARTS = 1
    built: bool

    def __init__(
        self,
        num_layers: int,
        num_units: int,
        input_mode: str = CUDNN_INPUT_LINEAR_MODE,
        direction: str = CUDNN_RNN_UNIDIRECTION,
        dropout: float = 0.0,
        seed: int | None = None,
        dtype: tf.DType = tf.float32,
        kernel_initializer: Any = None,
        bias_initializer: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__(dtype=dtype, name=name)
        if input_mode != CUDNN_INPUT_LINEAR_MODE:
            raise ValueError(f"Only input_mode={CUDNN_INPUT_LINEAR_MODE!r} is supported")
        if direction not in (CUDNN_RNN_UNIDIRECTION, CUDNN_RNN_BIDIRECTION):
            raise ValueError(f"Unknown direction: {direction}")
        self.num_layers = num_layers
        self.num_units = num_units
        self.direction = direction
        self.num_dirs = 2 if direction == CUDNN_RNN_BIDIRECTION else 1
        self._dropout = dropout
        self._seed = seed
        self._kernel_initializer = kernel_initializer or tf.glorot_uniform_initializer(seed)
        self._bias_initializer = bias_initializer or tf.zeros_initializer()
        self._cells = [self._make_cell() for _ in range(num_layers * self.num_dirs)]

    def _make_cell(self) -> Any:
        raise NotImplementedError

    def state_shape(self, batch_size: Any) -> tuple[list[Any], ...]:
        return ([len(self._cells), batch_size, self.num_units],) * self._STATE_PARTS

    def build(self, input_shape: Any) -> None:
        """Make the variables. Where a program calls this itself, its own scope names them."""
        if self.built:
            return
        self._set_scope(None)
        self.input_size = depth(tf.TensorShape(input_shape))
        with tf.variable_scope(tf.get_variable_scope(), custom_getter=self._initialize_by_gate):
            for index, cell in enumerate(self._cells):
                layer, backward = divmod(index, self.num_dirs)
                path = f"rnn/multi_rnn_cell/cell_{layer}"
                if self.num_dirs == 2:
                    side = "bw" if backward else "fw"
                    path = f"stack_bidirectional_rnn/cell_{layer}/bidirectional_rnn/{side}"
                size = self.num_dirs * self.num_units if layer else self.input_size
                with tf.variable_scope(path):
                    cell(tf.zeros([1, size], self.dtype), cell.zero_state(1, self.dtype))
        self.built = True

    def _initialize_by_gate(self, getter: Any, name: str, **options: Any) -> Any:
        """cuDNN drew each gate's input matrix and state matrix apart, which sets their scale."""
        units = self.num_units

        def start(shape: list[int], dtype: tf.DType, partition_info: Any = None) -> tf.Tensor:
            gates = range(shape[-1] // units)
            if len(shape) == 1:
                halves = 1 if "/candidate/" in name else 2
                draws = [
                    [self._bias_initializer([units], dtype) for _ in gates] for _ in range(halves)
                ]
                return tf.reshape(tf.reduce_sum(draws, 0), shape)
            sizes = [shape[0]] if "/candidate/" in name else [shape[0] - units, units]
            blocks = [
                tf.concat([self._kernel_initializer([units, size], dtype) for _ in gates], 0)
                for size in sizes
            ]
            return tf.transpose(tf.concat(blocks, 1))

        return getter(name, **{**options, "initializer": start})

    def call(
        self,
        inputs: tf.Tensor,
        initial_state: tuple[tf.Tensor, ...] | None = None,
        sequence_lengths: Any = None,
        time_major: bool = True,
        training: Any = True,
    ) -> tuple[tf.Tensor, tuple[tf.Tensor, ...]]:
        def relayout(tensor: tf.Tensor) -> tf.Tensor:
            return tensor if time_major else transpose_batch_time(tensor)

        starts: list[Nest] = [None] * len(self._cells)
        if initial_state is not None:
            parts = [relayout(tf.convert_to_tensor(part)) for part in initial_state]
            starts = [self._cell_state(parts, index) for index in range(len(starts))]
        sequence = relayout(inputs)
        finals: list[Nest] = []
        for first in range(0, len(self._cells), self.num_dirs):
            if first and self._dropout:
                sequence = tf.layers.dropout(
                    sequence, self._dropout, seed=self._seed, training=training
                )
            layer = slice(first, first + self.num_dirs)
            sequence, states = self._run(
                self._cells[layer], sequence, sequence_lengths, starts[layer]
            )
            finals += [tf.nest.flatten(state)[::-1] for state in states]
        stacked = [tf.stack(part) for part in zip(*finals, strict=True)]
        return relayout(sequence), tuple(map(relayout, stacked))

    def _cell_state(self, parts: list[tf.Tensor], index: int) -> Nest:
        """cuDNN orders an LSTM's state (h, c); a cell orders it (c, h)."""
        flat = [part[index] for part in reversed(parts)]
        return tf.nest.pack_sequence_as(self._cells[index].state_size, flat)

    def _run(self, cells: Any, sequence: tf.Tensor, lengths: Any, starts: list[Nest]) -> Any:
        run = tf.nn.bidirectional_dynamic_rnn if self.num_dirs == 2 else tf.nn.dynamic_rnn
        outputs, states = run(*cells, sequence, lengths, *starts, self.dtype, time_major=True)
        return (tf.concat(outputs, 2), states) if self.num_dirs == 2 else (outputs, [states])


class CudnnLSTM(_CudnnRNN):
    _STATE_PARTS = 2

    def _make_cell(self) -> Any:
        return CudnnCompatibleLSTMCell(self.num_units)


class CudnnGRU(_CudnnRNN):
    def _make_cell(self) -> Any:
        return CudnnCompatibleGRUCell(self.num_units)


class CudnnRNNTanh(_CudnnRNN):
    def _make_cell(self) -> Any:
        return tf.nn.rnn_cell.BasicRNNCell(self.num_units, tf.tanh)


class CudnnRNNRelu(_CudnnRNN):
    def _make_cell(self) -> Any:
        return tf.nn.rnn_cell.BasicRNNCell(self.num_units, tf.nn.relu)
