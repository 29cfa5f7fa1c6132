"""Attention mechanisms: how well a query matches each step of a memory.

Programs subclass these and use their underscored attributes, so those keep their old names.
"""

import math
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from ..rnn.rnn_base import Activation, Nest, depth, dimension, zero_state_tensors

_Probability = Callable[[tf.Tensor, Nest], tf.Tensor]
_KeysAndValues = Callable[[tf.Tensor, tf.Tensor], tuple[tf.Tensor, tf.Tensor]]


class AttentionMechanism:
    """Called with a query and its own state, it returns the alignments and its next state."""

    @property
    def alignments_size(self) -> Any:
        raise NotImplementedError

    @property
    def state_size(self) -> Nest:
        raise NotImplementedError


class BaseAttentionMechanism(AttentionMechanism):
    """Holds a [batch, time, depth] memory as `values`, and its projection as `keys`."""

    def __init__(
        self,
        query_layer: Any,
        memory: tf.Tensor,
        probability_fn: _Probability,
        memory_sequence_length: Any = None,
        memory_layer: Any = None,
        check_inner_dims_defined: bool = True,
        score_mask_value: Any = None,
        custom_key_value_fn: _KeysAndValues | None = None,
        name: str | None = None,
    ) -> None:
        self._query_layer = query_layer
        self._memory_layer = memory_layer
        self._name = name
        with tf.name_scope(name, "BaseAttentionMechanismInit", [memory]):
            self._values = prepare_memory(
                memory, memory_sequence_length, check_inner_dims_defined=check_inner_dims_defined
            )
            self._keys = memory_layer(self._values) if memory_layer else self._values
            if custom_key_value_fn is not None:
                self._keys, self._values = custom_key_value_fn(self._keys, self._values)
            self._batch_size = dimension(self._keys, 0)
            self._alignments_size = dimension(self._keys, 1)
        self.dtype = self._keys.dtype
        padding = -math.inf if score_mask_value is None else score_mask_value
        self._probability_fn: _Probability = lambda score, previous: probability_fn(
            mask_score(score, memory_sequence_length, score_mask_value=padding), previous
        )

    @property
    def query_layer(self) -> Any:
        return self._query_layer

    @property
    def memory_layer(self) -> Any:
        return self._memory_layer

    @property
    def keys(self) -> tf.Tensor:
        return self._keys

    @property
    def values(self) -> tf.Tensor:
        return self._values

    @property
    def batch_size(self) -> Any:
        return self._batch_size

    @property
    def alignments_size(self) -> Any:
        return self._alignments_size

    @property
    def state_size(self) -> Nest:
        return self._alignments_size

    def initial_alignments(self, batch_size: Any, dtype: tf.DType) -> tf.Tensor:
        return zero_state_tensors(self._alignments_size, batch_size, dtype)

    def initial_state(self, batch_size: Any, dtype: tf.DType) -> Nest:
        return self.initial_alignments(batch_size, dtype)


class LuongAttention(BaseAttentionMechanism):
    """Multiplicative attention (arXiv:1508.04025). The query must be `num_units` deep."""

    def __init__(
        self,
        num_units: int,
        memory: tf.Tensor,
        memory_sequence_length: Any = None,
        scale: bool = False,
        probability_fn: Activation | None = None,
        score_mask_value: Any = None,
        dtype: tf.DType | None = None,
        custom_key_value_fn: _KeysAndValues | None = None,
        name: str = "LuongAttention",
    ) -> None:
        super().__init__(
            None,
            memory,
            lambda score, _: (probability_fn or tf.nn.softmax)(score),
            memory_sequence_length,
            projection(num_units, "memory_layer", dtype),
            score_mask_value=score_mask_value,
            custom_key_value_fn=custom_key_value_fn,
            name=name,
        )
        self._num_units = num_units
        self._scale = scale

    def __call__(self, query: tf.Tensor, state: Nest) -> tuple[tf.Tensor, Nest]:
        with tf.variable_scope(None, "luong_attention", [query]):
            score = luong_score(query, self._keys, bool(self._scale))
        alignments = self._probability_fn(score, state)
        return alignments, alignments


class BahdanauAttention(BaseAttentionMechanism):
    """Additive attention (arXiv:1409.0473), with weight normalisation if `normalize`."""

    def __init__(
        self,
        num_units: int,
        memory: tf.Tensor,
        memory_sequence_length: Any = None,
        normalize: bool = False,
        probability_fn: Activation | None = None,
        score_mask_value: Any = None,
        dtype: tf.DType | None = None,
        custom_key_value_fn: _KeysAndValues | None = None,
        name: str = "BahdanauAttention",
    ) -> None:
        super().__init__(
            projection(num_units, "query_layer", dtype),
            memory,
            lambda score, _: (probability_fn or tf.nn.softmax)(score),
            memory_sequence_length,
            projection(num_units, "memory_layer", dtype),
            score_mask_value=score_mask_value,
            custom_key_value_fn=custom_key_value_fn,
            name=name,
        )
        self._num_units = num_units
        self._normalize = normalize

    def __call__(self, query: tf.Tensor, state: Nest) -> tuple[tf.Tensor, Nest]:
        with tf.variable_scope(None, "bahdanau_attention", [query]):
            query = self.query_layer(query) if self.query_layer else query
            score = bahdanau_score(query, self._keys, bool(self._normalize))
        alignments = self._probability_fn(score, state)
        return alignments, alignments


def projection(units: int, name: str, dtype: Any) -> Any:
    return tf.layers.Dense(units, use_bias=False, name=name, dtype=dtype or tf.float32)


def luong_score(query: tf.Tensor, keys: tf.Tensor, scale: Any) -> tf.Tensor:
    """The dot product with each key, times `scale`. True makes the scale a new variable."""
    score = tf.squeeze(tf.matmul(query[:, None], keys, transpose_b=True), [1])
    if scale is True:
        scale = tf.get_variable("attention_g", [], query.dtype, tf.ones_initializer())
    return score if scale is None or scale is False else scale * score


def bahdanau_score(
    processed_query: tf.Tensor,
    keys: tf.Tensor,
    attention_v: Any,
    attention_g: Any = None,
    attention_b: Any = None,
) -> tf.Tensor:
    """v . tanh(keys + query). A bool for v makes the variables, and says whether to normalise."""
    if isinstance(attention_v, bool):
        normalize, units, dtype = attention_v, depth(keys.shape), processed_query.dtype
        attention_v = tf.get_variable("attention_v", [units], dtype)
        if normalize:
            length = tf.constant_initializer(math.sqrt(1 / units))
            attention_g = tf.get_variable("attention_g", [], dtype, length)
            attention_b = tf.get_variable("attention_b", [units], dtype, tf.zeros_initializer())
    features = keys + processed_query[:, None]
    if attention_g is not None and attention_b is not None:
        attention_v = attention_g * attention_v * tf.rsqrt(tf.reduce_sum(tf.square(attention_v)))
        features += attention_b
    return tf.reduce_sum(attention_v * tf.tanh(features), 2)


def prepare_memory(
    memory: Any, memory_sequence_length: Any = None, *, check_inner_dims_defined: bool = True
) -> tf.Tensor:
    """The memory with zeros past the end of each sequence."""
    memory = tf.convert_to_tensor(memory, name="memory")
    if check_inner_dims_defined:
        memory.shape[2:].assert_is_fully_defined()
    if memory_sequence_length is None:
        return memory
    mask = tf.sequence_mask(memory_sequence_length, tf.shape(memory)[1], memory.dtype)
    return memory * mask[(..., *[None] * (memory.shape.ndims - 2))]


def mask_score(
    score: tf.Tensor, memory_sequence_length: Any = None, *, score_mask_value: Any = None
) -> tf.Tensor:
    """The scores with `score_mask_value` past the end of each sequence."""
    if memory_sequence_length is None:
        return score
    message = "A memory of length 0 has nothing to attend to"
    with tf.control_dependencies([tf.assert_positive(memory_sequence_length, message=message)]):
        real = tf.sequence_mask(memory_sequence_length, tf.shape(score)[1])
        return tf.where(real, score, score_mask_value * tf.ones_like(score))


def hardmax(logits: Any, name: str | None = None) -> tf.Tensor:
    """One at the first greatest entry of each row, and zero elsewhere."""
    with tf.name_scope(name, "Hardmax", [logits]):
        logits = tf.convert_to_tensor(logits)
        return tf.one_hot(tf.argmax(logits, -1), dimension(logits, -1), dtype=logits.dtype)
