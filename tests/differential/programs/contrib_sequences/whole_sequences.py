"""Fused cells, stacked bidirectional layers, and the private linear map."""

import probe
import tensorflow as tf
from sequence_probe import LENGTHS, case, report, sequences
from tensorflow.contrib import rnn
from tensorflow.contrib.rnn.python.ops import core_rnn_cell

with case("fused, in both directions"):
    x = sequences(known=False)
    steps = rnn.transpose_batch_time(x)
    forward = rnn.LSTMBlockFusedCell(2)
    backward = rnn.TimeReversedFusedRNN(rnn.LSTMBlockFusedCell(2, 0.0, 0.2, True))
    outputs = [
        cell(steps, dtype=tf.float32, sequence_length=lengths)
        for cell in (forward, backward)
        for lengths in ([3, 0, 2], None)
    ]
    report(outputs, [x], checkpoint=True)

with case("fused, from a state"):
    x = sequences()
    start = probe.constant("c", [3, 2]), probe.constant("h", [3, 2])
    cell = rnn.LSTMBlockFusedCell(2)
    report(cell(rnn.transpose_batch_time(x), start, None, [4, 0, 1], scope="own"), [x, *start])

for looped in False, True:
    with case("adaptor"):
        x = sequences()
        cell = rnn.TimeReversedFusedRNN(rnn.FusedRNNCellAdaptor(rnn.GRUCell(2), looped))
        as_tensor = cell(rnn.transpose_batch_time(x), dtype=tf.float32, sequence_length=LENGTHS)
        report([as_tensor, cell(tf.unstack(x, axis=1), dtype=tf.float32)[1]], [x])

with case("stacked, looped"):
    x = sequences(known=False)
    cells = [[rnn.BasicRNNCell(2), rnn.LSTMCell(3)] for _ in "fb"]
    outputs = rnn.stack_bidirectional_dynamic_rnn(
        *cells, x, dtype=tf.float32, sequence_length=LENGTHS
    )
    report(outputs, [x])

with case("stacked, unrolled"):
    x = sequences()
    cells = [[rnn.BasicRNNCell(2), rnn.BasicRNNCell(2)] for _ in "fb"]
    starts = [[probe.constant(side + layer, [3, 2]) for layer in "01"] for side in "fb"]
    steps = tf.unstack(x, axis=1)
    report(rnn.stack_bidirectional_rnn(*cells, steps, *starts, tf.float32, LENGTHS, "own"), [x])

with case("linear"):
    a, b = probe.constant("a", [2, 3]), probe.constant("b", [2, 1])
    with tf.variable_scope("once"):
        once = core_rnn_cell._linear([a, b], 2, True, tf.constant_initializer(1.0))
    kept = core_rnn_cell._Linear(a, 2, False, kernel_initializer=tf.ones_initializer())
    print(rnn.best_effort_input_batch_size([tf.placeholder(tf.float32, [4, None]), a]))
    report([once, kept(a), kept(-a)], [a, b])
