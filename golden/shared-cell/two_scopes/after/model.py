import tensorflow as tf


def translate(source, target):
    cell = tf.nn.rnn_cell.GRUCell(8)
    _, state = tf.nn.rnn(cell, source, dtype=tf.float32)
    return tf.nn.seq2seq.rnn_decoder(target, state, cell)


def compare(left, right):
    cell = tf.nn.rnn_cell.GRUCell(8)
    with tf.variable_scope("left"):
        _, first = tf.nn.dynamic_rnn(cell, left, dtype=tf.float32)
    with tf.variable_scope("right"):
        _, second = tf.nn.dynamic_rnn(cell=cell, inputs=right, dtype=tf.float32)
    return first - second


def siamese(left, right):
    cell = tf.nn.rnn_cell.GRUCell(8)
    with tf.variable_scope("side"):
        _, first = tf.nn.dynamic_rnn(cell, left, dtype=tf.float32)
    with tf.variable_scope("side", reuse=True):
        _, second = tf.nn.dynamic_rnn(cell, right, dtype=tf.float32)
    return first - second


def either_way(inputs, unrolled):
    cell = tf.nn.rnn_cell.GRUCell(8)
    if unrolled:
        return tf.nn.rnn(cell, inputs, dtype=tf.float32)
    return tf.nn.dynamic_rnn(cell, inputs, dtype=tf.float32)
