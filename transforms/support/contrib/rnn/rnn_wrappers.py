"""Cells that add an embedding, a projection, a highway or attention to another cell."""

import math
from typing import Any

import tensorflow.compat.v1 as tf

from .rnn_base import Activation, Nest, assert_like_rnncell, depth, linear


class _Wrapper(tf.nn.rnn_cell.RNNCell):  # type: ignore[misc]
    """Has the sizes and the zero state of the cell inside it."""

    def __init__(self, cell: Any, reuse: bool | None = None) -> None:
        super().__init__(_reuse=reuse)
        assert_like_rnncell("cell", cell)
        self._cell = cell

    @property
    def state_size(self) -> Nest:
        return self._cell.state_size

    @property
    def output_size(self) -> Nest:
        return self._cell.output_size

    def zero_state(self, batch_size: Any, dtype: tf.DType) -> Nest:
        with tf.name_scope(f"{type(self).__name__}ZeroState"):
            return self._cell.zero_state(batch_size, dtype)


class OutputProjectionWrapper(_Wrapper):
    """Passes the cell's output through a dense layer."""

    def __init__(
        self,
        cell: Any,
        output_size: int,
        activation: Activation | None = None,
        reuse: bool | None = None,
    ) -> None:
        super().__init__(cell, reuse)
        self._output_size = output_size
        self._activation = activation

    @property
    def output_size(self) -> int:
        return self._output_size

    def call(self, inputs: Nest, state: Nest) -> tuple[tf.Tensor, Nest]:
        output, state = self._cell(inputs, state)
        output = linear(output, self._output_size, True)
        return (self._activation(output) if self._activation else output), state


class InputProjectionWrapper(_Wrapper):
    """Passes the cell's input through a dense layer. `input_size` has no effect."""

    def __init__(
        self,
        cell: Any,
        num_proj: int,
        activation: Activation | None = None,
        input_size: int | None = None,
        reuse: bool | None = None,
    ) -> None:
        super().__init__(cell, reuse)
        self._num_proj = num_proj
        self._activation = activation

    def call(self, inputs: Nest, state: Nest) -> Any:
        inputs = linear(inputs, self._num_proj, True)
        return self._cell(self._activation(inputs) if self._activation else inputs, state)


class EmbeddingWrapper(_Wrapper):
    """Takes integer ids and gives the cell their embeddings."""

    def __init__(
        self,
        cell: Any,
        embedding_classes: int,
        embedding_size: int,
        initializer: Any = None,
        reuse: bool | None = None,
    ) -> None:
        super().__init__(cell, reuse)
        self._embedding_classes = embedding_classes
        self._embedding_size = embedding_size
        self._initializer = initializer

    def call(self, inputs: tf.Tensor, state: Nest) -> Any:
        unit_variance = tf.random_uniform_initializer(-math.sqrt(3), math.sqrt(3))
        initializer = self._initializer or tf.get_variable_scope().initializer or unit_variance
        shape = [self._embedding_classes, self._embedding_size]
        with tf.device("/cpu:0"):
            table = tf.get_variable(
                "embedding", shape, tf.nest.flatten(state)[0].dtype, initializer
            )
            embedded = tf.nn.embedding_lookup(table, tf.reshape(inputs, [-1]))
        return self._cell(embedded, state)


class HighwayWrapper(_Wrapper):
    """Mixes the cell's input into its output through learned gates (arXiv:1505.00387)."""

    def __init__(
        self, cell: Any, couple_carry_transform_gates: bool = True, carry_bias_init: float = 1.0
    ) -> None:
        super().__init__(cell)
        self._coupled = couple_carry_transform_gates
        self._carry_bias_init = carry_bias_init

    def __call__(self, inputs: Nest, state: Nest, scope: Any = None) -> tuple[Nest, Nest]:
        outputs, state = self._cell(inputs, state, scope=scope)
        return tf.nest.map_structure(self._mix, inputs, outputs), state

    def _mix(self, inputs: tf.Tensor, outputs: tf.Tensor) -> tf.Tensor:
        size = depth(inputs.shape)

        def gate(name: str, start: float) -> tf.Tensor:
            weights = tf.get_variable(f"{name}_w", [size, size])
            bias = tf.get_variable(f"{name}_b", [size], initializer=tf.constant_initializer(start))
            return tf.sigmoid(tf.nn.xw_plus_b(inputs, weights, bias))

        carry = gate("carry", self._carry_bias_init)
        transform = 1 - carry if self._coupled else gate("transform", -self._carry_bias_init)
        return carry * inputs + transform * outputs


class AttentionCellWrapper(tf.nn.rnn_cell.RNNCell):  # type: ignore[misc]
    """Lets a cell attend to its own last `attn_length` outputs (arXiv:1601.06733).

    The state is the cell's state, the last context, and the window of outputs, flattened.
    """

    def __init__(
        self,
        cell: Any,
        attn_length: int,
        attn_size: int | None = None,
        attn_vec_size: int | None = None,
        input_size: int | None = None,
        state_is_tuple: bool = True,
        reuse: bool | None = None,
    ) -> None:
        super().__init__(_reuse=reuse)
        assert_like_rnncell("cell", cell)
        if tf.nest.is_nested(cell.state_size) and not state_is_tuple:
            raise ValueError("A cell whose state is a tuple needs state_is_tuple=True")
        self._cell = cell
        self._attn_length = attn_length
        self._attn_size: int = attn_size or cell.output_size
        self._attn_vec_size = attn_vec_size or self._attn_size
        self._input_size = input_size
        self._state_is_tuple = state_is_tuple

    @property
    def state_size(self) -> Nest:
        return self._part_sizes() if self._state_is_tuple else sum(self._part_sizes())

    @property
    def output_size(self) -> int:
        return self._attn_size

    def _part_sizes(self) -> tuple[Nest, int, int]:
        return self._cell.state_size, self._attn_size, self._attn_size * self._attn_length

    def call(self, inputs: tf.Tensor, state: Nest) -> tuple[tf.Tensor, Nest]:
        if not self._state_is_tuple:
            state = tf.split(state, list(self._part_sizes()), 1)
        cell_state, context, window = state
        window = tf.reshape(window, [-1, self._attn_length, self._attn_size])
        inputs = linear([inputs, context], self._input_size or depth(inputs.shape), True)
        output, cell_state = self._cell(inputs, cell_state)
        context = self._attend(cell_state, window)
        with tf.variable_scope("attn_output_projection"):
            output = linear([output, context], self._attn_size, True)
        window = tf.concat([window[:, 1:], output[:, None]], 1)
        state = cell_state, context, tf.reshape(window, [-1, self._attn_length * self._attn_size])
        return output, state if self._state_is_tuple else tf.concat(state, 1)

    def _attend(self, query: Nest, window: tf.Tensor) -> tf.Tensor:
        with tf.variable_scope("attention"):
            kernel = tf.get_variable("attn_w", [1, 1, self._attn_size, self._attn_vec_size])
            vector = tf.get_variable("attn_v", [self._attn_vec_size])
            query = linear(query, self._attn_vec_size, True)
        return additive_context(query, tf.tensordot(window, kernel[0, 0], 1), vector, window)


def additive_context(
    query: tf.Tensor, keys: tf.Tensor, vector: tf.Tensor, values: tf.Tensor
) -> tf.Tensor:
    """The mean of the values over time, weighted by softmax(vector . tanh(keys + query))."""
    weights = tf.nn.softmax(tf.reduce_sum(vector * tf.tanh(keys + query[:, None]), 2))
    return tf.reduce_sum(weights[:, :, None] * values, 1)
