"""A speech decoder's own mechanism, helper and cell, built on the private parts of seq2seq."""

import tensorflow as tf
from sequence_probe import LENGTHS, case, report, sequences
from tensorflow.contrib.rnn import GRUCell, MultiRNNCell, OutputProjectionWrapper, RNNCell
from tensorflow.contrib.seq2seq import AttentionWrapper, BasicDecoder, Helper, dynamic_decode
from tensorflow.contrib.seq2seq.python.ops import attention_wrapper


class LocationAttention(attention_wrapper.BahdanauAttention):
    def __init__(self, units, memory):
        super(LocationAttention, self).__init__(units, memory, memory_sequence_length=LENGTHS)
        self.filters = tf.layers.Conv1D(self._num_units, 3, padding="same", name="location")

    def __call__(self, query, state):
        with tf.variable_scope(None, "location_attention", [query]):
            keys = self.keys + self.filters(state[:, :, None])
            vector = tf.get_variable("vector", [self._num_units])
            score = attention_wrapper._bahdanau_score(self.query_layer(query), keys, vector)
        alignments = self._probability_fn(score, state)
        return alignments, alignments + state


class DotAttention(attention_wrapper._BaseAttentionMechanism):
    def __init__(self, memory):
        layer = tf.layers.Dense(2, name="keys", dtype=tf.float32)
        super(DotAttention, self).__init__(
            None, memory, lambda score, _: tf.nn.softmax(score), LENGTHS, layer
        )

    def __call__(self, query, state):
        score = attention_wrapper._luong_score(query, self._keys, None)
        return (self._probability_fn(score, state),) * 2


class AttendFirst(AttentionWrapper):
    def call(self, inputs, state):
        attention, alignments, own = attention_wrapper._compute_attention(
            self._attention_mechanisms[0], state.cell_state, state.attention_state, None
        )
        output, cell_state = self._cell(self._cell_input_fn(inputs, attention), state.cell_state)
        return output, state.clone(
            cell_state=cell_state, attention=attention, alignments=alignments, attention_state=own
        )


class WithContext(RNNCell):
    def __init__(self, cell):
        super(WithContext, self).__init__()
        self._cell = cell

    @property
    def state_size(self):
        return self._cell.state_size

    @property
    def output_size(self):
        return self._cell.output_size + self._cell.state_size.attention

    def zero_state(self, batch_size, dtype):
        return self._cell.zero_state(batch_size, dtype)

    def call(self, inputs, state):
        output, state = self._cell(tf.layers.dense(inputs, 2, name="prenet"), state)
        return tf.concat([output, state.attention], -1), state


class FrameHelper(Helper):
    batch_size = 3
    sample_ids_shape = tf.TensorShape([])
    sample_ids_dtype = tf.int32

    def initialize(self, name=None):
        return tf.tile([False], [3]), tf.zeros([3, 2])

    def sample(self, time, outputs, state, name=None):
        return tf.tile([0], [3])

    def next_inputs(self, time, outputs, state, sample_ids, name=None):
        return time >= 2, outputs[:, -2:], state


with case("speech"):
    memory = sequences("memory", known=False)
    first = AttentionWrapper(GRUCell(2), LocationAttention(3, memory), output_attention=False)
    second = AttendFirst(GRUCell(2), DotAttention(memory), output_attention=False)
    cell = OutputProjectionWrapper(MultiRNNCell([WithContext(first), second]), 4)
    decoder = BasicDecoder(cell, FrameHelper(), cell.zero_state(3, tf.float32))
    (frames, _), _, lengths = dynamic_decode(decoder, maximum_iterations=10)
    report([frames, lengths], [memory], checkpoint=True)
