"""The unrolled decoders, models and losses."""

import probe
import tensorflow as tf
from sequence_probe import case, report, sequences
from tensorflow.contrib import legacy_seq2seq as seq2seq
from tensorflow.contrib.rnn import BasicLSTMCell, BasicRNNCell, MultiRNNCell


def symbols():
    return [[tf.constant([step, 4 - step, side]) for step in range(3)] for side in (0, 1)]


def projection():
    return tf.get_variable("weights", [2, 5]), tf.get_variable("biases", [5])


def feed_back(output, step):
    return tf.concat([output, step * tf.ones([3, 1])], 1)


for model in seq2seq.basic_rnn_seq2seq, seq2seq.tied_rnn_seq2seq:
    with case(model.__name__):
        x = sequences()
        steps = tf.unstack(x, axis=1)
        report(model(steps[:2], steps[2:], BasicRNNCell(2)), [x])

with case("rnn_decoder"):
    steps = tf.unstack(sequences(), axis=1)
    report(seq2seq.rnn_decoder(steps, probe.constant("s", [3, 2]), BasicRNNCell(2), feed_back))

for resume in False, True:
    with case("attention_decoder"):
        memory, cell = sequences("memory"), MultiRNNCell([BasicLSTMCell(2)])
        steps, start = tf.unstack(sequences(), axis=1)[:2], cell.zero_state(3, tf.float32)
        outputs = seq2seq.attention_decoder(
            steps, start, memory, cell, None, 2, feed_back, initial_state_attention=resume
        )
        report(outputs, [memory])

for model, sizes in [
    (seq2seq.embedding_rnn_seq2seq, (5, 5, 3)),
    (seq2seq.embedding_tied_rnn_seq2seq, (5, 3)),
    (seq2seq.embedding_attention_seq2seq, (5, 5, 3)),
]:
    for previous in "no", "yes", "tensor":
        with case(model.__name__ + " " + previous):
            outputs = model(
                *symbols(),
                BasicLSTMCell(2),
                *sizes,
                output_projection=projection() if previous == "yes" else None,
                feed_previous=tf.constant(True) if previous == "tensor" else previous == "yes",
            )
            report(outputs)

for per_example in False, True:
    with case("buckets"):
        sources, targets = symbols()
        weights = [tf.constant([1.0, 0.5, 0.0])] * 3
        outputs, losses = seq2seq.model_with_buckets(
            sources,
            targets,
            targets,
            weights,
            [(1, 2), (3, 3)],
            lambda x, y: seq2seq.embedding_attention_seq2seq(x, y, BasicRNNCell(2), 5, 5, 3),
            per_example_loss=per_example,
        )
        total = seq2seq.sequence_loss(outputs[1], targets, weights, False, False)
        report([losses, total], gradients=per_example, checkpoint=per_example)
