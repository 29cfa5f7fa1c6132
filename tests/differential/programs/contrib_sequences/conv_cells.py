"""Convolutional LSTMs in one, two and three dimensions."""

import probe
import tensorflow as tf
from sequence_probe import case, report

for make, shape in [
    (tf.contrib.rnn.Conv1DLSTMCell, [4, 2]),
    (tf.contrib.rnn.Conv2DLSTMCell, [4, 3, 2]),
    (tf.contrib.rnn.Conv3DLSTMCell, [2, 3, 2, 1]),
]:
    with case(make.__name__):
        x = probe.constant("x", [2, 3] + shape)
        cell = make(input_shape=shape, output_channels=2, kernel_shape=[2] * (len(shape) - 1))
        report(tf.nn.dynamic_rnn(cell, x, [3, 1], dtype=tf.float32), [x], checkpoint=len(shape) == 3)

with case("skip connection"):
    x = probe.constant("x", [2, 3, 3, 2])
    cell = tf.contrib.rnn.ConvLSTMCell(2, [3, 3, 2], 1, [3, 3], False, True, 0.5)
    print(cell.output_size.as_list(), [size.as_list() for size in cell.state_size])
    report(cell(x, cell.zero_state(2, tf.float32)), [x])
