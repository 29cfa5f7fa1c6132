"""cuDNN layers need a GPU on 1.15, so the recording runs their documented CPU equivalent.

It names the variables as the layer's own checkpoints do, and the migrated layer restores them.
"""

import probe
import tensorflow as tf
from arrays import RECORDING, show
from sequence_probe import LENGTHS, case, open_session, sequences
from tensorflow.contrib import cudnn_rnn, rnn

KINDS = {
    "lstm": (cudnn_rnn.CudnnLSTM, cudnn_rnn.CudnnCompatibleLSTMCell),
    "gru": (cudnn_rnn.CudnnGRU, cudnn_rnn.CudnnCompatibleGRUCell),
    "rnn_tanh": (cudnn_rnn.CudnnRNNTanh, rnn.BasicRNNCell),
    "rnn_relu": (cudnn_rnn.CudnnRNNRelu, lambda units: rnn.BasicRNNCell(units, tf.nn.relu)),
}


def saved_names():
    if RECORDING:
        return [spec.name for spec in tf.get_collection("saveable_objects")[0].specs]
    return [variable.op.name for variable in tf.global_variables()]


def swapped(tensors):
    return tf.nest.map_structure(rnn.transpose_batch_time, tensors)


def equivalent(make, x, start, both_ways):
    count = 4 if both_ways else 2
    cells = [make(2) for _ in range(count)]
    starts = [
        rnn.LSTMStateTuple(start[1][index], start[0][index]) if start[1:] else start[0][index]
        for index in range(count)
    ]
    if both_ways:
        outputs, forward, backward = rnn.stack_bidirectional_dynamic_rnn(
            cells[::2], cells[1::2], x, starts[::2], starts[1::2], None, LENGTHS, time_major=True
        )
        states = [forward[0], backward[0], forward[1], backward[1]]
    else:
        cell = rnn.MultiRNNCell(cells)
        outputs, states = tf.nn.dynamic_rnn(cell, x, LENGTHS, tuple(starts), time_major=True)
    if start[1:]:
        return outputs, (tf.stack([s.h for s in states]), tf.stack([s.c for s in states]))
    return outputs, (tf.stack(states),)


for kind, (make_layer, make_cell) in KINDS.items():
    for direction in "unidirectional", "bidirectional":
        with case(kind + " " + direction):
            layer = make_layer(2, 2, "linear_input", direction)
            with tf.variable_scope("outer"):
                if direction == "bidirectional":
                    layer(tf.zeros([4, 3, 3]))
                else:
                    layer.build([None, None, 3])
            print(sorted(saved_names()), layer.state_shape(3))
        with tf.Graph().as_default(), open_session() as session:
            x = rnn.transpose_batch_time(sequences())
            layer = make_layer(2, 2, direction=direction)
            start = tuple(map(probe.constant, "hc", layer.state_shape(3)))
            if RECORDING:
                with tf.variable_scope("cudnn_" + kind):
                    outputs = equivalent(make_cell, x, start, direction == "bidirectional")
            elif kind == "lstm":
                outputs = swapped(layer(*swapped((x, start)), LENGTHS, time_major=False))
            else:
                outputs = layer(x, start, LENGTHS)
            probe.fill(session)
            if (kind, direction) == ("gru", "bidirectional"):
                probe.restore_old_checkpoint(session)
            show("output", session.run(outputs))
            show("gradient", session.run(tf.gradients(outputs[0], [x, *start])))
