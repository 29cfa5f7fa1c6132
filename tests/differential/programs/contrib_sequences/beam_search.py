"""Beam search with and without attention and penalties, and the functions behind it."""

import probe
import tensorflow as tf
from arrays import fixed, show
from sequence_probe import LENGTHS, case, report, sequences
from tensorflow.contrib import seq2seq


def search(cell, start, starts, width, end, **options):
    table = 4 * probe.constant("table", [5, 3])
    layer = tf.layers.Dense(5, lambda logits: 4 * logits)
    decoder = seq2seq.BeamSearchDecoder(cell, table, starts, end, start, width, layer, **options)
    outputs, state, lengths = seq2seq.dynamic_decode(decoder, maximum_iterations=5)
    state = [x.stack() if isinstance(x, tf.TensorArray) else x for x in tf.nest.flatten(state)]
    return outputs, state, lengths


for end, width, penalty in (0, 1, 0.0), (1, 3, 0.0), (2, 2, 0.7), (3, 4, 2.0), (4, 2, 0.0):
    with case("plain"):
        start = tf.contrib.rnn.LSTMStateTuple(*[probe.constant(part, [3, 4]) for part in "ch"])
        start = seq2seq.tile_batch(start, width)
        cell = tf.contrib.rnn.LSTMCell(4)
        outputs = search(cell, start, [0, 1, 2], width, end, length_penalty_weight=penalty)
        report(outputs, gradients=False, checkpoint=end == 1)

for end, options in enumerate(
    [
        {},
        {"reorder_tensor_arrays": False},
        {"coverage_penalty_weight": 0.3},
        {"coverage_penalty_weight": 0.1, "length_penalty_weight": 0.6},
    ]
):
    with case("attending"):
        memory = sequences("memory", known=end == 2)
        batch = tf.shape(memory)[0]
        tiled = seq2seq.tile_batch((memory, tf.constant(LENGTHS)), 2)
        mechanism = seq2seq.BahdanauAttention(3, *tiled)
        cell = seq2seq.AttentionWrapper(tf.contrib.rnn.GRUCell(4), mechanism, 4, True)
        if end == 3:
            cell = tf.contrib.rnn.MultiRNNCell([cell, tf.contrib.rnn.BasicRNNCell(3)])
        start = cell.zero_state(batch * 2, tf.float32)
        outputs = search(cell, start, tf.fill([batch], 4), 2, end, **options)
        report(outputs, gradients=False, shapes=False)

with case("tracing back"), tf.Session() as session:
    ids = fixed("ids", [4, 4, 2], 0, 6).astype("int32")
    parents = fixed("parents", [4, 4, 2], 0, 2).astype("int32")
    show("beams", session.run(seq2seq.gather_tree(ids, parents, [4, 2, 0, 9], 3)))
