import tensorflow as tf


def encode(steps, layers):
    cell = tf.nn.rnn_cell.GRUCell(128)
    stack = tf.nn.rnn_cell.MultiRNNCell([cell] * layers)
    return tf.nn.rnn(stack, steps, dtype=tf.float32)
