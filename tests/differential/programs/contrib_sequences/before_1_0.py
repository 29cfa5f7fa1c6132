# interpreter: TFCODEMOD_TF012_PYTHON
"""A translation model as 0.12 had it, when a cell held no weights. Their names have changed."""

import numpy as np
import tensorflow as tf
from arrays import fixed, show


def by_shape(shape, dtype=None, partition_info=None):
    return tf.constant(fixed("weights", shape))


def own_loss(inputs, labels):
    return tf.reduce_sum(tf.square(inputs - tf.one_hot(labels, 5)), 1)


def translator():
    cell = tf.nn.rnn_cell.MultiRNNCell([tf.nn.rnn_cell.BasicRNNCell(2)] * 2)
    symbols = [tf.constant([step, 4 - step]) for step in range(3)]
    _, losses = tf.nn.seq2seq.model_with_buckets(
        symbols,
        symbols,
        symbols[::-1],
        [tf.ones([2])] * 3,
        [(1, 2), (3, 3)],
        lambda x, y: tf.nn.seq2seq.embedding_attention_seq2seq(x, y, cell, 5, 5, 3),
        own_loss,
    )
    return tf.add_n(losses)


def tagger():
    steps = [tf.constant(fixed(name, [2, 3])) for name in "abc"]
    cell = tf.nn.rnn_cell.GRUCell(2)
    outputs, _, _ = tf.nn.bidirectional_rnn(cell, cell, steps, dtype=tf.float32)
    first = tf.nn.rnn_cell._linear(outputs, 2, True, 1.0, scope="first")
    second = tf.nn.rnn_cell._linear(first, 2, True, bias_start=0.5, scope="second")
    return tf.reduce_sum(tf.square(second))


for build in translator, tagger:
    with tf.Graph().as_default(), tf.Session() as session:
        with tf.variable_scope("model", initializer=by_shape):
            loss = build()
        step = tf.train.GradientDescentOptimizer(0.01).minimize(loss)
        session.run(tf.global_variables_initializer())
        print("weights", sum(map(np.size, session.run(tf.trainable_variables()))))
        for _ in range(2):
            show("loss", session.run(loss))
            session.run(step)
