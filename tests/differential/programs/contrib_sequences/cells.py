"""Each cell and wrapper of contrib.rnn, looped over padded sequences."""

import tensorflow as tf
from sequence_probe import LENGTHS, case, report, sequences
from tensorflow.contrib import rnn

CELLS = {
    "block": lambda: rnn.LSTMBlockCell(2),
    "block, peepholes": lambda: rnn.LSTMBlockCell(2, 0.5, 0.1, True),
    "block GRU": lambda: rnn.GRUBlockCell(cell_size=2),
    "block GRU 2": lambda: rnn.GRUBlockCellV2(2),
    "normalised": lambda: rnn.LayerNormBasicLSTMCell(4, norm_gain=0.5, norm_shift=0.1),
    "not normalised": lambda: rnn.LayerNormBasicLSTMCell(2, 0.0, layer_norm=False),
    "NAS": lambda: rnn.NASCell(2),
    "NAS, projected": lambda: rnn.NASCell(3, 2, True),
    "coupled": lambda: rnn.CoupledInputForgetGateLSTMCell(2, initializer=tf.ones_initializer()),
    "coupled, projected": lambda: rnn.CoupledInputForgetGateLSTMCell(
        3, True, num_proj=2, proj_clip=0.05, state_is_tuple=False
    ),
    "UGRNN": lambda: rnn.UGRNNCell(2, tf.ones_initializer()),
    "SRU": lambda: rnn.SRUCell(2),
    "IndRNN": lambda: rnn.IndRNNCell(2),
    "input projection": lambda: rnn.InputProjectionWrapper(rnn.BasicRNNCell(2), 4, tf.nn.relu),
    "output projection": lambda: rnn.OutputProjectionWrapper(rnn.BasicRNNCell(2), 4, tf.tanh),
    "highway": lambda: rnn.HighwayWrapper(rnn.BasicRNNCell(3)),
    "highway, two gates": lambda: rnn.HighwayWrapper(rnn.BasicRNNCell(3), False, 2.0),
    "attention": lambda: rnn.AttentionCellWrapper(rnn.BasicLSTMCell(2), 3),
    "attention, flat": lambda: rnn.AttentionCellWrapper(rnn.BasicRNNCell(2), 2, 3, 4, 5, False),
}

for name, make in CELLS.items():
    with case(name):
        x = sequences(known=False)
        cell = make()
        outputs = tf.nn.dynamic_rnn(cell, x, LENGTHS, dtype=tf.float32)
        if not name.startswith("highway"):
            print("owns", len(cell.trainable_variables))
        report(outputs, [x])

with case("all stacked, unrolled and restored"):
    names = ["highway", "block", "block GRU", "normalised", "NAS", "coupled", "UGRNN", "SRU"]
    names += ["IndRNN", "input projection", "output projection", "attention"]
    cell = rnn.EmbeddingWrapper(rnn.MultiRNNCell([CELLS[name]() for name in names]), 5, 3)
    steps = [tf.constant([[0], [4]]), tf.constant([[2], [1]])]
    report(rnn.static_rnn(cell, steps, dtype=tf.float32)[0], checkpoint=True, gradients=False)

with case("recurrent dropout"):
    cell = rnn.LayerNormBasicLSTMCell(4, dropout_keep_prob=0.6, dropout_prob_seed=1)
    outputs = tf.nn.dynamic_rnn(cell, sequences(), dtype=tf.float32, parallel_iterations=1)
    report(outputs, gradients=False)
