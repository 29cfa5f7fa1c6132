"""LSTM cells whose gates are convolutions (arXiv:1506.04214)."""

from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from .rnn_base import Nest, depth


class ConvLSTMCell(tf.nn.rnn_cell.RNNCell):  # type: ignore[misc]
    """`input_shape` has no batch axis and ends in the channels. `initializers` has no effect."""

    def __init__(
        self,
        conv_ndims: int,
        input_shape: Sequence[int],
        output_channels: int,
        kernel_shape: Sequence[int],
        use_bias: bool = True,
        skip_connection: bool = False,
        forget_bias: float = 1.0,
        initializers: Any = None,
        name: str = "conv_lstm_cell",
    ) -> None:
        super().__init__(name=name)
        if len(input_shape) != conv_ndims + 1:
            raise ValueError(f"input_shape {input_shape} does not fit conv_ndims={conv_ndims}")
        *positions, input_channels = input_shape
        skipped = input_channels if skip_connection else 0
        self._state_shape = tf.TensorShape([*positions, output_channels])
        self._output_shape = tf.TensorShape([*positions, output_channels + skipped])
        self._output_channels = output_channels
        self._kernel_shape = tuple(kernel_shape)
        self._use_bias = use_bias
        self._skip_connection = skip_connection
        self._forget_bias = forget_bias

    @property
    def state_size(self) -> Nest:
        return tf.nn.rnn_cell.LSTMStateTuple(self._state_shape, self._state_shape)

    @property
    def output_size(self) -> tf.TensorShape:
        return self._output_shape

    def call(self, inputs: tf.Tensor, state: Nest) -> tuple[tf.Tensor, Nest]:
        memory, hidden = state
        joined = tf.concat([inputs, hidden], -1)
        width = 4 * self._output_channels
        shape = [*self._kernel_shape, depth(joined.shape), width]
        gates = tf.nn.convolution(joined, tf.get_variable("kernel", shape, joined.dtype), "SAME")
        if self._use_bias:
            gates += tf.get_variable("biases", [width], joined.dtype, tf.zeros_initializer())
        write, candidate, keep, read = tf.split(gates, 4, -1)
        memory = tf.sigmoid(keep + self._forget_bias) * memory
        memory += tf.sigmoid(write) * tf.tanh(candidate)
        output = tf.sigmoid(read) * tf.tanh(memory)
        if self._skip_connection:
            output = tf.concat([output, inputs], -1)
        return output, tf.nn.rnn_cell.LSTMStateTuple(memory, output)


class Conv1DLSTMCell(ConvLSTMCell):
    def __init__(self, name: str = "conv_1d_lstm_cell", **kwargs: Any) -> None:
        super().__init__(1, name=name, **kwargs)


class Conv2DLSTMCell(ConvLSTMCell):
    def __init__(self, name: str = "conv_2d_lstm_cell", **kwargs: Any) -> None:
        super().__init__(2, name=name, **kwargs)


class Conv3DLSTMCell(ConvLSTMCell):
    def __init__(self, name: str = "conv_3d_lstm_cell", **kwargs: Any) -> None:
        super().__init__(3, name=name, **kwargs)
