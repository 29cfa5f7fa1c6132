"""Each attention mechanism and each option of the wrapper."""

import probe
import tensorflow as tf
from arrays import show
from sequence_probe import LENGTHS, case, report, sequences
from tensorflow.contrib import seq2seq


def decode(mechanism, **options):
    inner = tf.contrib.rnn.BasicRNNCell(2)
    cell = seq2seq.AttentionWrapper(inner, mechanism, alignment_history=True, **options)
    start = cell.zero_state(3, tf.float32)
    if "initial_cell_state" not in options:
        start = start.clone(cell_state=probe.constant("start", [3, 2]))
    decoder = seq2seq.BasicDecoder(cell, seq2seq.TrainingHelper(sequences(), [3, 3, 1]), start)
    outputs, state, _ = seq2seq.dynamic_decode(decoder, impute_finished=True, parallel_iterations=1)
    history = [array.stack() for array in tf.nest.flatten(state.alignment_history)]
    return outputs.rnn_output, state._replace(alignment_history=history)


MECHANISMS = [
    (seq2seq.LuongAttention, {}),
    (seq2seq.LuongAttention, {"scale": True, "score_mask_value": -1.0}),
    (seq2seq.LuongAttention, {"probability_fn": seq2seq.hardmax}),
    (seq2seq.BahdanauAttention, {"custom_key_value_fn": lambda keys, values: (-keys, keys)}),
    (seq2seq.BahdanauAttention, {"normalize": True}),
    (seq2seq.LuongMonotonicAttention, {"scale": True, "mode": "recursive"}),
    (seq2seq.LuongMonotonicAttention, {"mode": "hard"}),
    (seq2seq.BahdanauMonotonicAttention, {"normalize": True, "score_bias_init": -1.0}),
    (seq2seq.BahdanauMonotonicAttention, {"sigmoid_noise": 1.0, "sigmoid_noise_seed": 4}),
]
for index, (make, options) in enumerate(MECHANISMS):
    with case(make.__name__):
        memory = sequences("memory", known=index % 2)
        report(decode(make(2, memory, LENGTHS, **options)), [memory])

with case("several mechanisms"):
    memory = sequences("memory")
    several = [
        seq2seq.LuongAttention(2, memory),
        seq2seq.BahdanauAttention(3, memory, LENGTHS),
        seq2seq.BahdanauMonotonicAttention(2, memory),
    ]
    report(decode(several, attention_layer_size=[2, 3, 2], name="own"), [memory], checkpoint=True)

with case("own layer, input and state"):
    memory = sequences("memory")
    outputs = decode(
        seq2seq.LuongAttention(2, memory),
        attention_layer=tf.layers.Dense(3, tf.tanh),
        cell_input_fn=tf.add,
        output_attention=False,
        initial_cell_state=probe.constant("given", [3, 2]),
    )
    report(outputs, [memory])

with case("faults found as it runs"), tf.Session() as session:
    memory = sequences("memory", known=False)
    lengths = tf.placeholder_with_default(LENGTHS, [None])
    outputs = decode(seq2seq.LuongAttention(2, memory, lengths))
    probe.fill(session)
    for feed in {lengths: [1, 0, 2]}, {lengths: [1], memory: [[[1, 2, 3]]]}:
        try:
            session.run(outputs, feed)
        except tf.errors.InvalidArgumentError:
            print("refused")
    show("product", session.run(seq2seq.safe_cumprod([[0.5, 0.2, 0.0]], axis=1)))
