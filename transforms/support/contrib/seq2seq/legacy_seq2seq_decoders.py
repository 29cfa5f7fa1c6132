"""Unrolled decoders, in which a sequence is a list with one tensor a step.

A `loop_function(previous_output, step)` gives the input of every step but the first. An
`output_projection` is the (weights, biases) that turn an output into logits.
"""

from collections.abc import Callable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from ..rnn.rnn_base import Nest, depth, dimension, linear
from ..rnn.rnn_wrappers import additive_context

Steps = Sequence[tf.Tensor]
Decoded = tuple[list[tf.Tensor], Nest]
LoopFunction = Callable[[tf.Tensor, int], tf.Tensor]
Projection = tuple[Any, Any]


def _unroll(
    step: Callable[[tf.Tensor, Nest], tuple[tf.Tensor, Nest]],
    decoder_inputs: Steps,
    state: Nest,
    loop_function: LoopFunction | None,
) -> Decoded:
    outputs: list[tf.Tensor] = []
    for index, inputs in enumerate(decoder_inputs):
        if index:
            tf.get_variable_scope().reuse_variables()
            if loop_function is not None:
                with tf.variable_scope("loop_function"):
                    inputs = loop_function(outputs[-1], index)
        output, state = step(inputs, state)
        outputs.append(output)
    return outputs, state


def rnn_decoder(
    decoder_inputs: Steps,
    initial_state: Nest,
    cell: Any,
    loop_function: LoopFunction | None = None,
    scope: Any = None,
) -> Decoded:
    """The cell's output at each step, and its last state."""
    with tf.variable_scope(scope or "rnn_decoder"):
        return _unroll(cell, decoder_inputs, initial_state, loop_function)


def attention_decoder(
    decoder_inputs: Steps,
    initial_state: Nest,
    attention_states: tf.Tensor,
    cell: Any,
    output_size: int | None = None,
    num_heads: int = 1,
    loop_function: LoopFunction | None = None,
    dtype: tf.DType | None = None,
    scope: Any = None,
    initial_state_attention: bool = False,
) -> Decoded:
    """A decoder that attends to [batch, time, depth] states (arXiv:1412.7449)."""
    size = depth(attention_states.shape)
    heads: list[tuple[tf.Tensor, tf.Tensor]] = []

    def attend(state: Nest, reuse: bool) -> list[tf.Tensor]:
        found = []
        for index, (keys, vector) in enumerate(heads):
            with tf.variable_scope(f"Attention_{index}", reuse=reuse):
                query = linear(state, size, True)
            found.append(additive_context(query, keys, vector, attention_states))
        return found

    def step(inputs: tf.Tensor, state: Nest) -> tuple[tf.Tensor, Nest]:
        output, state = cell(linear([inputs, contexts], depth(inputs.shape), True), state)
        contexts[:] = attend(state, reuse=initial_state_attention)
        with tf.variable_scope("AttnOutputProjection"):
            return linear([output, contexts], output_size or cell.output_size, True), state

    with tf.variable_scope(scope or "attention_decoder", dtype=dtype) as entered:
        for index in range(num_heads):
            kernel = tf.get_variable(f"AttnW_{index}", [1, 1, size, size])
            vector = tf.get_variable(f"AttnV_{index}", [size])
            heads.append((tf.tensordot(attention_states, kernel[0, 0], 1), vector))
        if initial_state_attention:
            contexts = attend(initial_state, reuse=False)
        else:
            zeros = tf.zeros([dimension(decoder_inputs[0], 0), size], entered.dtype)
            contexts = [zeros] * num_heads
        return _unroll(step, decoder_inputs, initial_state, loop_function)


def extract_argmax_and_embed(
    embedding: Any, output_projection: Projection | None = None, update_embedding: bool = True
) -> LoopFunction:
    """A loop function that feeds back the embedding of the most likely symbol."""

    def feed_back(output: tf.Tensor, step: int) -> tf.Tensor:
        logits = tf.nn.xw_plus_b(output, *output_projection) if output_projection else output
        embedded = tf.nn.embedding_lookup(embedding, tf.argmax(logits, 1))
        return embedded if update_embedding else tf.stop_gradient(embedded)

    return feed_back


def embed(table: Any, symbols: Steps) -> list[tf.Tensor]:
    return [tf.nn.embedding_lookup(table, step) for step in symbols]


def embedding_rnn_decoder(
    decoder_inputs: Steps,
    initial_state: Nest,
    cell: Any,
    num_symbols: int,
    embedding_size: int,
    output_projection: Projection | None = None,
    feed_previous: bool = False,
    update_embedding_for_previous: bool = True,
    scope: Any = None,
) -> Decoded:
    """`rnn_decoder` on symbols. With `feed_previous`, only the first given symbol is used."""
    with tf.variable_scope(scope or "embedding_rnn_decoder"):
        table = tf.get_variable("embedding", [num_symbols, embedding_size])
        greedy = extract_argmax_and_embed(table, output_projection, update_embedding_for_previous)
        return rnn_decoder(
            embed(table, decoder_inputs), initial_state, cell, greedy if feed_previous else None
        )


def embedding_attention_decoder(
    decoder_inputs: Steps,
    initial_state: Nest,
    attention_states: tf.Tensor,
    cell: Any,
    num_symbols: int,
    embedding_size: int,
    num_heads: int = 1,
    output_size: int | None = None,
    output_projection: Projection | None = None,
    feed_previous: bool = False,
    update_embedding_for_previous: bool = True,
    dtype: tf.DType | None = None,
    scope: Any = None,
    initial_state_attention: bool = False,
) -> Decoded:
    """`attention_decoder` on symbols. With `feed_previous`, only the first given one is used."""
    with tf.variable_scope(scope or "embedding_attention_decoder", dtype=dtype):
        table = tf.get_variable("embedding", [num_symbols, embedding_size])
        greedy = extract_argmax_and_embed(table, output_projection, update_embedding_for_previous)
        return attention_decoder(
            embed(table, decoder_inputs),
            initial_state,
            attention_states,
            cell,
            output_size,
            num_heads,
            greedy if feed_previous else None,
            initial_state_attention=initial_state_attention,
        )
