"""LSTMs that run on TensorFlow's single `BlockLSTM` kernel, a step or a sequence at a time."""

from typing import Any

import tensorflow.compat.v1 as tf

from .rnn_base import LayerRNNCell, Nest, depth, dimension

LSTMStateTuple = tf.nn.rnn_cell.LSTMStateTuple


class _BlockLSTM(tf.layers.Layer):  # type: ignore[misc]
    """The variables of a block LSTM, and the kernel that uses them."""

    def _configure(
        self, num_units: int, forget_bias: float, cell_clip: float | None, use_peephole: bool
    ) -> None:
        self._num_units = num_units
        self._forget_bias = forget_bias
        self._cell_clip = -1 if cell_clip is None else cell_clip
        self._use_peephole = use_peephole

    def build(self, input_shape: tf.TensorShape) -> None:
        units = self._num_units
        self._kernel = self.add_weight("kernel", [depth(input_shape) + units, 4 * units])
        self._bias = self.add_weight("bias", [4 * units], initializer=tf.zeros_initializer())
        gates = "ifo" if self._use_peephole else ""
        self._peepholes = [self.add_weight(f"w_{gate}_diag", [units]) for gate in gates]
        self.built = True

    def _run(self, inputs: tf.Tensor, state: Nest, steps: Any) -> tuple[tf.Tensor, tf.Tensor]:
        """The memory and the output after each step of time-major inputs."""
        memory, hidden = state
        peepholes = list(self._peepholes) or [tf.zeros([self._num_units], inputs.dtype)] * 3
        result = tf.raw_ops.BlockLSTM(
            seq_len_max=tf.cast(steps, tf.int64),
            x=inputs,
            cs_prev=memory,
            h_prev=hidden,
            w=self._kernel,
            b=self._bias,
            wci=peepholes[0],
            wcf=peepholes[1],
            wco=peepholes[2],
            forget_bias=self._forget_bias,
            cell_clip=self._cell_clip,
            use_peephole=self._use_peephole,
        )
        return result.cs, result.h


class LSTMBlockCell(LayerRNNCell, _BlockLSTM):
    """An LSTM cell whose checkpoints are those of `LSTMCell`."""

    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        cell_clip: float | None = None,
        use_peephole: bool = False,
        dtype: tf.DType | None = None,
        reuse: bool | None = None,
        name: str = "lstm_cell",
    ) -> None:
        super().__init__(_reuse=reuse, dtype=dtype, name=name)
        self._configure(num_units, forget_bias, cell_clip, use_peephole)

    @property
    def state_size(self) -> Nest:
        return LSTMStateTuple(self._num_units, self._num_units)

    @property
    def output_size(self) -> int:
        return self._num_units

    def call(self, inputs: tf.Tensor, state: Nest) -> tuple[tf.Tensor, Nest]:
        memory, hidden = (tf.squeeze(part, [0]) for part in self._run(inputs[None], state, 1))
        return hidden, LSTMStateTuple(memory, hidden)


class LSTMBlockFusedCell(_BlockLSTM):
    """An LSTM over a whole time-major sequence."""

    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        cell_clip: float | None = None,
        use_peephole: bool = False,
        reuse: bool | None = None,
        dtype: tf.DType | None = None,
        name: str = "lstm_fused_cell",
    ) -> None:
        super().__init__(_reuse=reuse, dtype=dtype, name=name)
        self._configure(num_units, forget_bias, cell_clip, use_peephole)

    @property
    def num_units(self) -> int:
        return self._num_units

    def call(
        self,
        inputs: tf.Tensor,
        initial_state: Nest = None,
        dtype: tf.DType | None = None,
        sequence_length: Any = None,
    ) -> tuple[Nest, Nest]:
        steps = dimension(inputs, 0)
        if initial_state is None:
            zeros = tf.zeros([dimension(inputs, 1), self._num_units], dtype or inputs.dtype)
            initial_state = zeros, zeros
        if sequence_length is None:
            memories, outputs = self._run(inputs, initial_state, steps)
            final = [memories[-1], outputs[-1]]
        else:
            lengths = tf.cast(sequence_length, tf.int32)
            memories, outputs = self._run(inputs, initial_state, tf.reduce_max(lengths))
            outputs *= tf.transpose(tf.sequence_mask(lengths, steps, outputs.dtype))[:, :, None]
            ends = tf.stack([lengths, tf.range(tf.size(lengths))], 1)
            final = [
                tf.gather_nd(tf.concat([[start], history], 0), ends)
                for start, history in zip(initial_state, (memories, outputs), strict=True)
            ]
        return outputs, LSTMStateTuple(*final)
