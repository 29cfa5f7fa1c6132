import tensorflow as tf
import copy


def encode(steps, layers):
    cell = tf.nn.rnn_cell.GRUCell(128)
    stack = tf.nn.rnn_cell.MultiRNNCell([copy.deepcopy(cell) for _ in range(layers)])
    return tf.nn.rnn(stack, steps, dtype=tf.float32)
