"""Each helper under BasicDecoder and dynamic_decode."""

import probe
import tensorflow as tf
from sequence_probe import LENGTHS, case, report, sequences
from tensorflow.contrib import seq2seq

STARTS = [0, 1, 2]


def table():
    return 3 * probe.constant("table", [5, 3])


def decode(helper, outputs=5, **options):
    cell = tf.contrib.rnn.LSTMCell(4)
    start = tf.contrib.rnn.LSTMStateTuple(*[probe.constant(part, [3, 4]) for part in "ch"])
    decoder = seq2seq.BasicDecoder(cell, helper, start, tf.layers.Dense(outputs, use_bias=False))
    return seq2seq.dynamic_decode(decoder, **options)


for options in (
    {},
    {"impute_finished": True, "scope": "own"},
    {"output_time_major": True, "maximum_iterations": 3},
):
    with case("training"):
        x = sequences(known=bool(options))
        report(decode(seq2seq.TrainingHelper(x, [4, 0, 2]), **options), [x], checkpoint=not options)

for end in range(5):
    with case("greedy"):
        helper = seq2seq.GreedyEmbeddingHelper(table(), STARTS, end)
        report(decode(helper, maximum_iterations=4, impute_finished=end > 2), gradients=False)

with case("sampled"):
    helper = seq2seq.SampleEmbeddingHelper(table(), STARTS, 4, softmax_temperature=0.5, seed=1)
    report(decode(helper, maximum_iterations=6, parallel_iterations=1), gradients=False)

for chance in 0.5, 1.0:
    with case("scheduled ids"):
        x, embedding = sequences(), table()
        helper = seq2seq.ScheduledEmbeddingTrainingHelper(x, LENGTHS, embedding, chance, False, 1, 2)
        report(decode(helper, parallel_iterations=1), [x, embedding])

    with case("scheduled outputs"):
        x = sequences()
        helper = seq2seq.ScheduledOutputTrainingHelper(x, LENGTHS, chance, seed=3)
        report(decode(helper, 3, parallel_iterations=1), [x], shapes=False)

    with case("scheduled outputs, mapped and extended"):
        x, extra = sequences(), sequences("extra", 2)
        helper = seq2seq.ScheduledOutputTrainingHelper(
            x, LENGTHS, chance, False, 3, lambda outputs: outputs[:, :3], extra
        )
        report(decode(helper, parallel_iterations=1), [x, extra], shapes=False)

with case("inference"):
    helper = seq2seq.InferenceHelper(
        tf.tanh, [3], tf.float32, probe.constant("go", [3, 3]), lambda y: y[:, 0] > 0, tf.negative
    )
    report(decode(helper, 3, maximum_iterations=3))

with case("custom"):
    helper = seq2seq.CustomHelper(
        lambda: (tf.zeros([3], tf.bool), tf.ones([3, 5])),
        lambda time, outputs, state: tf.argmin(outputs, 1, output_type=tf.int32),
        lambda time, outputs, state, sample_ids: (time >= STARTS, outputs, state),
    )
    report(decode(helper))
