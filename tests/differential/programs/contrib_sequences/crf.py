"""Scores, likelihoods and decoding, with empty, short and one-step sequences."""

import tensorflow as tf
from arrays import fixed
from sequence_probe import case, report
from tensorflow.contrib import crf

for steps, lengths in (5, [5, 2, 1, 0]), (1, [1, 1, 0, 1]):
    for shape in [4, steps, 3], [None, None, 3]:
        with case("%d steps" % steps):
            x = tf.placeholder_with_default(fixed("x", [4, steps, 3], -2, 2), shape)
            tags = fixed("tags", [4, steps], 0, 3).astype("int32")
            tags = tf.placeholder_with_default(tags, shape[:2])
            length = tf.constant(lengths)
            likelihood, moves = crf.crf_log_likelihood(x, tags, length)
            allowed = tf.logical_or(tf.one_hot(tags, 3, True, False), x > 1)
            outputs = [
                likelihood,
                tf.trace(moves),
                crf.crf_unary_score(tags, length, x),
                crf.crf_log_norm(x, length, moves),
                crf.crf_decode(x, moves, length),
            ]
            if steps > 1:
                outputs.append(crf.crf_binary_score(tags, length, moves))
            if shape[1] == 5:
                outputs.append(crf.crf_multitag_sequence_score(x, allowed, length, moves))
            report(outputs, [x], checkpoint=shape[1] == 5, shapes=shape[1] is not None)

with case("sparse updates would change what Adam does"):
    moves = tf.get_variable("moves", [3, 3])
    score = crf.crf_sequence_score(tf.ones([1, 2, 3]), tf.constant([[0, 2]]), [2], moves)
    print(isinstance(tf.gradients(score, moves)[0], tf.IndexedSlices))
    report(score)

for steps in 1, 7:
    best, score = crf.viterbi_decode(fixed("score", [steps, 4]), fixed("moves", [4, 4]))
    print(best, float(score))
