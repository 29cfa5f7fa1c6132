"""Every combination of the reductions, with a row and a step that have no weight."""

import itertools

import probe
import tensorflow as tf
from arrays import show

logits = probe.constant("logits", [3, 3, 4])
targets = tf.constant([[0, 3, 1], [2, 2, 0], [1, 0, 0]])
weights = tf.constant([[1, 0.5, 0], [2, 0, 0], [0, 0, 0]])


def squared(labels, logits):
    return tf.reduce_sum(tf.square(logits - tf.one_hot(labels, 4)), 1)


with tf.Session() as session:
    for flags in itertools.product([False, True], repeat=4):
        try:
            loss = tf.contrib.seq2seq.sequence_loss(logits, targets, weights, *flags)
        except ValueError:
            print(flags, "refused")
        else:
            show(str(flags), session.run([loss, tf.gradients(loss, logits)]))
    loss = tf.contrib.seq2seq.sequence_loss(logits, targets, weights, softmax_loss_function=squared)
    show("own loss", session.run(loss))
