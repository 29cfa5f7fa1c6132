"""Unrolled encoder-decoder models. Each returns the decoder's outputs and its last state.

`feed_previous` is a bool or a boolean tensor: whether the decoder reads its own best symbols.
"""

import copy
import weakref
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from ..rnn.rnn_wrappers import EmbeddingWrapper, OutputProjectionWrapper
from .legacy_seq2seq_decoders import (
    Decoded,
    LoopFunction,
    Projection,
    Steps,
    embed,
    embedding_attention_decoder,
    embedding_rnn_decoder,
    extract_argmax_and_embed,
    rnn_decoder,
)

_encoders: weakref.WeakKeyDictionary[Any, Any] = weakref.WeakKeyDictionary()


def basic_rnn_seq2seq(
    encoder_inputs: Steps,
    decoder_inputs: Steps,
    cell: Any,
    dtype: tf.DType = tf.float32,
    scope: Any = None,
) -> Decoded:
    """The encoder is a copy of the cell, with weights of its own."""
    with tf.variable_scope(scope or "basic_rnn_seq2seq"):
        _, state = tf.nn.static_rnn(_encoder_for(cell), encoder_inputs, dtype=dtype)
        return rnn_decoder(decoder_inputs, state, cell)


def tied_rnn_seq2seq(
    encoder_inputs: Steps,
    decoder_inputs: Steps,
    cell: Any,
    loop_function: LoopFunction | None = None,
    dtype: tf.DType = tf.float32,
    scope: Any = None,
) -> Decoded:
    """The encoder and the decoder share their weights."""
    scope = scope or "tied_rnn_seq2seq"
    with tf.variable_scope("combined_tied_rnn_seq2seq") as both:
        _, state = tf.nn.static_rnn(cell, encoder_inputs, dtype=dtype, scope=scope)
        both.reuse_variables()
        return rnn_decoder(decoder_inputs, state, cell, loop_function, scope)


def embedding_rnn_seq2seq(
    encoder_inputs: Steps,
    decoder_inputs: Steps,
    cell: Any,
    num_encoder_symbols: int,
    num_decoder_symbols: int,
    embedding_size: int,
    output_projection: Projection | None = None,
    feed_previous: Any = False,
    dtype: tf.DType | None = None,
    scope: Any = None,
) -> Decoded:
    """`basic_rnn_seq2seq` on symbols. The outputs are logits unless a projection is given."""
    with tf.variable_scope(scope or "embedding_rnn_seq2seq", dtype=dtype):
        _, state = _encode(cell, encoder_inputs, num_encoder_symbols, embedding_size)
        if output_projection is None:
            cell = OutputProjectionWrapper(cell, num_decoder_symbols)
        sizes = num_decoder_symbols, embedding_size
        return _decode(
            lambda *feeding: embedding_rnn_decoder(
                decoder_inputs, state, cell, *sizes, output_projection, *feeding
            ),
            feed_previous,
        )


def embedding_tied_rnn_seq2seq(
    encoder_inputs: Steps,
    decoder_inputs: Steps,
    cell: Any,
    num_symbols: int,
    embedding_size: int,
    num_decoder_symbols: int | None = None,
    output_projection: Projection | None = None,
    feed_previous: Any = False,
    dtype: tf.DType | None = None,
    scope: Any = None,
) -> Decoded:
    """`tied_rnn_seq2seq` on symbols, with one embedding for both sides."""
    with tf.variable_scope(scope or "embedding_tied_rnn_seq2seq", dtype=dtype) as entered:
        table = tf.get_variable("embedding", [num_symbols, embedding_size])
        inputs = embed(table, encoder_inputs), embed(table, decoder_inputs)
        if output_projection is None:
            cell = OutputProjectionWrapper(cell, num_decoder_symbols or num_symbols)

        def decoder(feed_back: bool, train_fed_back: bool) -> Decoded:
            greedy = extract_argmax_and_embed(table, output_projection, train_fed_back)
            return tied_rnn_seq2seq(*inputs, cell, greedy if feed_back else None, entered.dtype)

        return _decode(decoder, feed_previous)


def embedding_attention_seq2seq(
    encoder_inputs: Steps,
    decoder_inputs: Steps,
    cell: Any,
    num_encoder_symbols: int,
    num_decoder_symbols: int,
    embedding_size: int,
    num_heads: int = 1,
    output_projection: Projection | None = None,
    feed_previous: Any = False,
    dtype: tf.DType | None = None,
    scope: Any = None,
    initial_state_attention: bool = False,
) -> Decoded:
    """`embedding_rnn_seq2seq` with a decoder that attends to the encoder's outputs."""
    with tf.variable_scope(scope or "embedding_attention_seq2seq", dtype=dtype):
        encoded, state = _encode(cell, encoder_inputs, num_encoder_symbols, embedding_size)
        memory = tf.stack(encoded, 1)
        if output_projection is None:
            cell = OutputProjectionWrapper(cell, num_decoder_symbols)

        def decoder(feed_back: bool, train_fed_back: bool) -> Decoded:
            return embedding_attention_decoder(
                decoder_inputs,
                state,
                memory,
                cell,
                num_decoder_symbols,
                embedding_size,
                num_heads,
                output_projection=output_projection,
                feed_previous=feed_back,
                update_embedding_for_previous=train_fed_back,
                initial_state_attention=initial_state_attention,
            )

        return _decode(decoder, feed_previous)


def _encoder_for(cell: Any) -> Any:
    """A copy of the cell. It is kept for the next bucket, since a used cell cannot be copied."""
    if cell not in _encoders:
        _encoders[cell] = copy.deepcopy(cell)
    return _encoders[cell]


def _encode(cell: Any, symbols: Steps, num_symbols: int, embedding_size: int) -> Any:
    encoder = EmbeddingWrapper(_encoder_for(cell), num_symbols, embedding_size)
    return tf.nn.static_rnn(encoder, symbols, dtype=tf.get_variable_scope().dtype)


def _decode(decoder: Callable[[bool, bool], Decoded], feed_previous: Any) -> Decoded:
    """Run `decoder(feed_back, train_fed_back)`; for a tensor, build it both ways and choose."""
    if isinstance(feed_previous, bool):
        return decoder(feed_previous, True)

    def branch(feed_back: bool) -> Decoded:
        with tf.variable_scope(tf.get_variable_scope(), reuse=not feed_back):
            return decoder(feed_back, False)

    outputs, state = tf.cond(feed_previous, lambda: branch(True), lambda: branch(False))
    return outputs, state
