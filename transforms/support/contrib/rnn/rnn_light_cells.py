"""Cells with one state vector and few gates."""

from typing import Any

import tensorflow.compat.v1 as tf

from .rnn_base import Activation, SingleStateCell, depth, linear


class GRUBlockCell(SingleStateCell):
    """A GRU. It differs from `GRUCell` in the names of its variables."""

    _GATE_NAMES = "w_ru", "b_ru"
    _CANDIDATE_NAMES = "w_c", "b_c"

    def __init__(
        self,
        num_units: int | None = None,
        cell_size: int | None = None,
        reuse: bool | None = None,
        name: str = "gru_cell",
    ) -> None:
        units = num_units or cell_size
        if not units or (num_units and cell_size):
            raise ValueError("Give exactly one of num_units and cell_size")
        super().__init__(units, reuse, name=name)

    def build(self, input_shape: tf.TensorShape) -> None:
        units = self._num_units
        rows = depth(input_shape) + units
        self._gates = self._add_affine(*self._GATE_NAMES, [rows, 2 * units], 1.0)
        self._candidate = self._add_affine(*self._CANDIDATE_NAMES, [rows, units], 0.0)
        self.built = True

    def call(self, inputs: tf.Tensor, state: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        gates = tf.nn.xw_plus_b(tf.concat([inputs, state], 1), *self._gates)
        reset, keep = tf.split(tf.sigmoid(gates), 2, 1)
        candidate = tf.nn.xw_plus_b(tf.concat([inputs, reset * state], 1), *self._candidate)
        state = keep * state + (1 - keep) * tf.tanh(candidate)
        return state, state


class GRUBlockCellV2(GRUBlockCell):
    """A `GRUBlockCell` with the variable names of `GRUCell`."""

    _GATE_NAMES = "gates/kernel", "gates/bias"
    _CANDIDATE_NAMES = "candidate/kernel", "candidate/bias"


class UGRNNCell(SingleStateCell):
    """A plain recurrent cell with one update gate (arXiv:1611.09913)."""

    def __init__(
        self,
        num_units: int,
        initializer: Any = None,
        forget_bias: float = 1.0,
        activation: Activation = tf.tanh,
        reuse: bool | None = None,
    ) -> None:
        super().__init__(num_units, reuse)
        self._initializer = initializer
        self._forget_bias = forget_bias
        self._activation = activation

    # Its variables are made in `call`, where only the base class keeps track of them.
    __call__ = tf.nn.rnn_cell.RNNCell.__call__

    def call(self, inputs: tf.Tensor, state: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        both = linear([inputs, state], 2 * self._num_units, True, None, self._initializer)
        keep, candidate = tf.split(both, 2, 1)
        keep = tf.sigmoid(keep + self._forget_bias)
        state = keep * state + (1 - keep) * self._activation(candidate)
        return state, state


class SRUCell(SingleStateCell):
    """The simple recurrent unit, whose gates see only the input (arXiv:1709.02755)."""

    def __init__(
        self,
        num_units: int,
        activation: Activation | None = None,
        reuse: bool | None = None,
        name: str | None = None,
        *,
        dtype: tf.DType | None = None,
        trainable: bool = True,
    ) -> None:
        super().__init__(num_units, reuse, name=name, dtype=dtype, trainable=trainable)
        self._activation = activation or tf.tanh

    def build(self, inputs_shape: tf.TensorShape) -> None:
        units = self._num_units
        self._kernel = self.add_weight("kernel", [depth(inputs_shape), 4 * units])
        self._bias = self.add_weight("bias", [2 * units], initializer=tf.zeros_initializer())
        self.built = True

    def call(self, inputs: tf.Tensor, state: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        units = self._num_units
        parts = tf.matmul(inputs, self._kernel)
        candidate, gates, shortcut = tf.split(parts, [units, 2 * units, units], 1)
        keep, read = tf.split(tf.sigmoid(gates + self._bias), 2, 1)
        state = keep * state + (1 - keep) * candidate
        return read * self._activation(state) + (1 - read) * shortcut, state


class IndRNNCell(SingleStateCell):
    """A cell in which each unit sees only its own past (arXiv:1803.04831)."""

    def __init__(
        self,
        num_units: int,
        activation: Activation | None = None,
        reuse: bool | None = None,
        name: str | None = None,
        dtype: tf.DType | None = None,
    ) -> None:
        super().__init__(num_units, reuse, name=name, dtype=dtype)
        self._activation = activation or tf.tanh

    def build(self, inputs_shape: tf.TensorShape) -> None:
        units = self._num_units
        self._kernel = self.add_weight("kernel_w", [depth(inputs_shape), units])
        self._recurrent = self.add_weight(
            "kernel_u", [1, units], initializer=tf.random_uniform_initializer(-1, 1)
        )
        self._bias = self.add_weight("bias", [units], initializer=tf.zeros_initializer())
        self.built = True

    def call(self, inputs: tf.Tensor, state: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        driven = tf.nn.xw_plus_b(inputs, self._kernel, self._bias)
        state = self._activation(driven + self._recurrent * state)
        return state, state
