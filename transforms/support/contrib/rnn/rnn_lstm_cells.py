"""Variants of the LSTM cell: normalised, with coupled gates, and found by architecture search."""

from typing import Any

import tensorflow.compat.v1 as tf

from .rnn_base import Activation, LayerRNNCell, Nest, depth

LSTMStateTuple = tf.nn.rnn_cell.LSTMStateTuple


def _normalise(values: tf.Tensor, scope: str, gain: float, shift: float) -> tf.Tensor:
    size, dtype = [depth(values.shape)], values.dtype
    with tf.variable_scope(scope):
        gamma = tf.get_variable("gamma", size, dtype, tf.constant_initializer(gain))
        beta = tf.get_variable("beta", size, dtype, tf.constant_initializer(shift))
    mean, variance = tf.nn.moments(values, [1], keep_dims=True)
    epsilon = 1e-3 if dtype == tf.float16 else 1e-12
    return tf.nn.batch_normalization(values, mean, variance, beta, gamma, epsilon)


class LayerNormBasicLSTMCell(tf.nn.rnn_cell.RNNCell):  # type: ignore[misc]
    """An LSTM with layer normalisation (arXiv:1607.06450) and recurrent dropout (1603.05118).

    `input_size` has no effect.
    """

    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        input_size: int | None = None,
        activation: Activation = tf.tanh,
        layer_norm: bool = True,
        norm_gain: float = 1.0,
        norm_shift: float = 0.0,
        dropout_keep_prob: Any = 1.0,
        dropout_prob_seed: int | None = None,
        reuse: bool | None = None,
    ) -> None:
        super().__init__(_reuse=reuse)
        self._num_units = num_units
        self._forget_bias = forget_bias
        self._activation = activation
        self._layer_norm = layer_norm
        self._norm_gain = norm_gain
        self._norm_shift = norm_shift
        self._keep_prob = dropout_keep_prob
        self._seed = dropout_prob_seed

    @property
    def state_size(self) -> Nest:
        return LSTMStateTuple(self._num_units, self._num_units)

    @property
    def output_size(self) -> int:
        return self._num_units

    def _norm(self, values: tf.Tensor, scope: str) -> tf.Tensor:
        if not self._layer_norm:
            return values
        return _normalise(values, scope, self._norm_gain, self._norm_shift)

    def call(self, inputs: tf.Tensor, state: Nest) -> tuple[tf.Tensor, Nest]:
        memory, hidden = state
        joined = tf.concat([inputs, hidden], 1)
        width = 4 * self._num_units
        kernel = tf.get_variable("kernel", [depth(joined.shape), width], joined.dtype)
        gates = tf.matmul(joined, kernel)
        if not self._layer_norm:
            gates += tf.get_variable("bias", [width], joined.dtype)
        names = "input", "transform", "forget", "output"
        write, candidate, keep, read = map(self._norm, tf.split(gates, 4, 1), names)
        candidate = self._activation(candidate)
        if tf.is_tensor(self._keep_prob) or self._keep_prob < 1:
            candidate = tf.nn.dropout(candidate, rate=1 - self._keep_prob, seed=self._seed)
        memory = tf.sigmoid(keep + self._forget_bias) * memory + tf.sigmoid(write) * candidate
        memory = self._norm(memory, "state")
        hidden = tf.sigmoid(read) * self._activation(memory)
        return hidden, LSTMStateTuple(memory, hidden)


class CoupledInputForgetGateLSTMCell(tf.nn.rnn_cell.RNNCell):  # type: ignore[misc]
    """An LSTM that writes exactly as much as it forgets (arXiv:1503.04069).

    As in TensorFlow 1.15, `initializer` has no effect: that of the variable scope applies.
    """

    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        initializer: Any = None,
        num_proj: int | None = None,
        proj_clip: float | None = None,
        *,
        forget_bias: float = 1.0,
        state_is_tuple: bool = True,
        activation: Activation = tf.tanh,
        reuse: bool | None = None,
    ) -> None:
        super().__init__(_reuse=reuse)
        self._num_units = num_units
        self._use_peepholes = use_peepholes
        self._num_proj = num_proj
        self._proj_clip = proj_clip
        self._forget_bias = forget_bias
        self._state_is_tuple = state_is_tuple
        self._activation = activation

    @property
    def state_size(self) -> Nest:
        sizes = LSTMStateTuple(self._num_units, self.output_size)
        return sizes if self._state_is_tuple else sum(sizes)

    @property
    def output_size(self) -> int:
        return self._num_proj or self._num_units

    def call(self, inputs: tf.Tensor, state: Nest) -> tuple[tf.Tensor, Nest]:
        units, dtype = self._num_units, inputs.dtype
        if not self._state_is_tuple:
            state = tf.split(state, [units, self.output_size], 1)
        memory, hidden = state
        joined = tf.concat([inputs, hidden], 1)
        kernel = tf.get_variable("W_0", [depth(joined.shape), 3 * units], dtype)
        bias = tf.get_variable("B", [3 * units], dtype, tf.zeros_initializer())
        candidate, keep, read = tf.split(tf.nn.xw_plus_b(joined, kernel, bias), 3, 1)
        if self._use_peepholes:
            keep += tf.get_variable("W_F_diag", [units], dtype) * memory
        keep = tf.sigmoid(keep + self._forget_bias)
        memory = keep * memory + (1 - keep) * self._activation(candidate)
        if self._use_peepholes:
            read += tf.get_variable("W_O_diag", [units], dtype) * memory
        hidden = tf.sigmoid(read) * self._activation(memory)
        if self._num_proj:
            hidden = tf.matmul(hidden, tf.get_variable("W_P_0", [units, self._num_proj], dtype))
            if self._proj_clip is not None:
                hidden = tf.clip_by_value(hidden, -self._proj_clip, self._proj_clip)
        state = LSTMStateTuple(memory, hidden)
        return hidden, state if self._state_is_tuple else tf.concat(state, 1)


class NASCell(LayerRNNCell):
    """The cell that neural architecture search found (arXiv:1611.01578)."""

    def __init__(
        self,
        num_units: int,
        num_proj: int | None = None,
        use_bias: bool = False,
        reuse: bool | None = None,
        *,
        name: str | None = None,
        dtype: tf.DType | None = None,
        trainable: bool = True,
    ) -> None:
        super().__init__(_reuse=reuse, name=name, dtype=dtype, trainable=trainable)
        self._num_units = num_units
        self._num_proj = num_proj
        self._use_bias = use_bias

    @property
    def state_size(self) -> Nest:
        return LSTMStateTuple(self._num_units, self.output_size)

    @property
    def output_size(self) -> int:
        return self._num_proj or self._num_units

    def build(self, inputs_shape: tf.TensorShape) -> None:
        width = 8 * self._num_units
        self._recurrent_kernel = self.add_weight("recurrent_kernel", [self.output_size, width])
        self._kernel = self.add_weight("kernel", [depth(inputs_shape), width])
        if self._use_bias:
            self._bias = self.add_weight("bias", [width], initializer=tf.zeros_initializer())
        if self._num_proj:
            shape = [self._num_units, self._num_proj]
            self._projection = self.add_weight("projection_weights", shape)
        self.built = True

    def call(self, inputs: tf.Tensor, state: Nest) -> tuple[tf.Tensor, Nest]:
        memory, hidden = state
        recurrent = tf.matmul(hidden, self._recurrent_kernel)
        if self._use_bias:
            recurrent += self._bias
        x, h = tf.split(tf.matmul(inputs, self._kernel), 8, 1), tf.split(recurrent, 8, 1)
        # Eight leaves are joined in pairs, and the pairs again; the memory enters the first.
        first = tf.tanh(tf.sigmoid(x[0] + h[0]) * tf.nn.relu(x[1] + h[1]))
        second = tf.tanh(tf.sigmoid(x[2] + h[2]) + tf.nn.relu(x[3] * h[3]))
        third = tf.tanh(tf.tanh(x[4] + h[4]) * tf.sigmoid(x[5] + h[5]))
        fourth = tf.sigmoid(tf.tanh(x[6] + h[6]) + tf.sigmoid(x[7] + h[7]))
        memory = tf.tanh(first + memory) * second
        hidden = tf.tanh(memory * tf.tanh(third + fourth))
        if self._num_proj:
            hidden = tf.matmul(hidden, self._projection)
        return hidden, LSTMStateTuple(memory, hidden)
