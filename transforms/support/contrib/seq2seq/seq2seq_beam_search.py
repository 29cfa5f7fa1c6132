"""Beam search, with the length and coverage penalties of arXiv:1609.08144."""

import math
from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf

from ..rnn.rnn_base import Nest, assert_like_rnncell, dimension, static_size
from .seq2seq_beams import gather_tree, gather_tree_from_array
from .seq2seq_decoder import Decoder
from .seq2seq_helpers import embedding_function


class BeamSearchDecoderState(NamedTuple):
    cell_state: Nest
    log_probs: Any
    finished: Any
    lengths: Any
    accumulated_attention_probs: Any


class BeamSearchDecoderOutput(NamedTuple):
    scores: Any
    predicted_ids: Any
    parent_ids: Any


class FinalBeamSearchDecoderOutput(NamedTuple):
    """`predicted_ids` holds whole beams, the best first; the rest is as each step gave it."""

    predicted_ids: Any
    beam_search_decoder_output: BeamSearchDecoderOutput


class BeamSearchDecoder(Decoder):
    """Keeps the `beam_width` best sequences for each entry of the batch.

    The initial state, and any memory to attend to, must be repeated with `tile_batch`. The cell
    sees [batch * beam, ...]; between steps, tensors are [batch, beam, ...].
    """

    def __init__(
        self,
        cell: Any,
        embedding: Any,
        start_tokens: Any,
        end_token: Any,
        initial_state: Nest,
        beam_width: int,
        output_layer: Any = None,
        length_penalty_weight: Any = 0.0,
        coverage_penalty_weight: float = 0.0,
        reorder_tensor_arrays: bool = True,
    ) -> None:
        assert_like_rnncell("cell", cell)
        self._cell = cell
        self._embedding_fn = embedding_function(embedding)
        self._beam_width = beam_width
        self._output_layer = output_layer
        self._length_penalty_weight = length_penalty_weight
        self._coverage_penalty_weight = coverage_penalty_weight
        self._reorder_tensor_arrays = reorder_tensor_arrays
        self._end_token = tf.convert_to_tensor(end_token, tf.int32, "end_token")
        start_tokens = tf.convert_to_tensor(start_tokens, tf.int32, "start_tokens")
        start_tokens.shape.assert_has_rank(1)
        self._batch_size = tf.size(start_tokens)
        self._start_tokens = tf.tile(start_tokens[:, None], [1, beam_width])
        self._start_inputs = self._embedding_fn(self._start_tokens)
        self._initial_cell_state = self._split_state(initial_state)
        self._dtype = tf.nest.flatten(initial_state)[0].dtype

    @property
    def batch_size(self) -> tf.Tensor:
        return self._batch_size

    @property
    def tracks_own_finished(self) -> bool:
        return True

    @property
    def output_size(self) -> Nest:
        return BeamSearchDecoderOutput(*[tf.TensorShape([self._beam_width])] * 3)

    @property
    def output_dtype(self) -> Nest:
        return BeamSearchDecoderOutput(self._dtype, tf.int32, tf.int32)

    def initialize(self, name: str | None = None) -> tuple[tf.Tensor, Nest, Nest]:
        # All beams start alike, so only the first is alive.
        first = tf.zeros([self._batch_size], tf.int32)
        finished = tf.one_hot(first, self._beam_width, False, True)
        log_probs = tf.one_hot(first, self._beam_width, 0.0, -math.inf)
        state = BeamSearchDecoderState(
            self._initial_cell_state,
            tf.cast(log_probs, self._dtype),
            finished,
            tf.zeros_like(finished, tf.int64),
            _alignments(self._initial_cell_state) if self._coverage_penalty_weight else (),
        )
        return finished, self._start_inputs, state

    def step(
        self, time: Any, inputs: Nest, state: Nest, name: str | None = None
    ) -> tuple[Nest, Nest, Nest, tf.Tensor]:
        with tf.name_scope(name, "BeamSearchDecoderStep"):
            merged = tf.nest.map_structure(self._merge, (inputs, state.cell_state))
            logits, cell_state = self._cell(*merged)
            logits = tf.nest.map_structure(self._split, logits, self._cell.output_size)
            if self._output_layer is not None:
                logits = self._output_layer(logits)
            output, state = self._extend(logits, self._split_state(cell_state), state)
            inputs = tf.cond(
                tf.reduce_all(state.finished),
                lambda: self._start_inputs,
                lambda: self._embedding_fn(output.predicted_ids),
            )
        return output, state, inputs, state.finished

    def finalize(self, outputs: Nest, final_state: Nest, sequence_lengths: Any) -> Any:
        def reorder(part: Any) -> Any:
            if not isinstance(part, tf.TensorArray) or not part.element_shape.ndims:
                return part
            return gather_tree_from_array(part.stack(), outputs.parent_ids, final_state.lengths)

        longest = tf.reduce_max(final_state.lengths, 1)
        ids = gather_tree(outputs.predicted_ids, outputs.parent_ids, longest, self._end_token)
        if self._reorder_tensor_arrays:
            cell_state = tf.nest.map_structure(reorder, final_state.cell_state)
            final_state = final_state._replace(cell_state=cell_state)
        return FinalBeamSearchDecoderOutput(ids, outputs), final_state

    def _extend(
        self, logits: tf.Tensor, cell_state: Nest, state: BeamSearchDecoderState
    ) -> tuple[BeamSearchDecoderOutput, BeamSearchDecoderState]:
        """Score every beam with every word, and keep the best."""
        words, dtype = dimension(logits, 2), logits.dtype
        is_end = tf.equal(tf.range(words), self._end_token)
        alive = ~state.finished[:, :, None]
        # A finished beam goes on with the end token alone, at no cost.
        only_end = tf.cast(~is_end, dtype) * dtype.min
        log_probs = tf.where_v2(alive, tf.nn.log_softmax(logits), only_end)
        log_probs += state.log_probs[:, :, None]
        lengths = state.lengths[:, :, None] + tf.cast(alive & ~is_end, tf.int64)
        scores = log_probs / ((5 + tf.cast(lengths, dtype)) / 6) ** self._length_penalty_weight
        covered = state.accumulated_attention_probs
        if self._coverage_penalty_weight:
            covered += _alignments(cell_state) * tf.cast(alive, dtype)
            # Padding gets no attention at all, and is not to be penalised.
            capped = tf.where_v2(tf.equal(covered, 0), 1.0, tf.minimum(covered, 1))
            penalty = tf.reduce_sum(tf.log(capped), 2, keepdims=True)
            scores += self._coverage_penalty_weight * penalty * tf.cast(~alive, dtype)

        def by_entry(table: tf.Tensor) -> tf.Tensor:
            return tf.reshape(table, [self._batch_size, -1])

        scores, best = tf.nn.top_k(by_entry(scores), self._beam_width)
        parents, ids = best // words, best % words

        def inherit(part: Any) -> Any:
            if not _has_rows(part):
                return part
            return tf.ensure_shape(tf.gather(part, parents, batch_dims=1), part.shape)

        was_finished = inherit(state.finished)
        return BeamSearchDecoderOutput(scores, ids, parents), BeamSearchDecoderState(
            tf.nest.map_structure(inherit, cell_state),
            tf.gather(by_entry(log_probs), best, batch_dims=1),
            was_finished | tf.equal(ids, self._end_token),
            inherit(state.lengths) + tf.cast(~was_finished, tf.int64),
            tf.nest.map_structure(inherit, covered),
        )

    def _split_state(self, state: Nest) -> Nest:
        return tf.nest.map_structure(self._split, state, self._cell.state_size)

    def _split(self, part: Any, size: Any) -> Any:
        if not _has_rows(part):
            return part
        inner = [dimension(part, axis) for axis in range(1, part.shape.ndims)]
        part = tf.reshape(part, [self._batch_size, self._beam_width, *inner])
        if inner:
            known = tf.TensorShape(static_size(size) if tf.is_tensor(size) else size)
            part.set_shape(tf.TensorShape([None, None]).concatenate(known))
        return part

    def _merge(self, part: Any) -> Any:
        if not _has_rows(part):
            return part
        inner = [dimension(part, axis) for axis in range(2, part.shape.ndims)]
        rows = (static_size(self._batch_size) or self._batch_size) * self._beam_width
        return tf.reshape(part, [rows, *inner])


def _has_rows(part: Any) -> bool:
    """Counters and histories in a state are not kept by beam."""
    if isinstance(part, tf.TensorArray):
        return False
    if part.shape.ndims is None:
        raise ValueError(f"Beam search needs to know the rank of {part}")
    return bool(part.shape.ndims)


def _alignments(cell_state: Nest) -> tf.Tensor:
    """The mean alignments of the attention wrappers in a cell or in a stack of cells."""
    layers = (cell_state,) if hasattr(cell_state, "alignments") else cell_state
    found = [
        tf.reduce_mean(tf.nest.flatten(layer.alignments), 0)
        for layer in (layers if isinstance(layers, tuple) else ())
        if hasattr(layer, "alignments")
    ]
    if not found:
        raise ValueError("coverage_penalty_weight needs a cell with an AttentionWrapper")
    return tf.reduce_mean(found, 0)
