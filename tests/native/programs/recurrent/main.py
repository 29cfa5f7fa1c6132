import zlib

import numpy as np
import tensorflow as tf


def show(label, *values):
    print(label, *("%.4f" % n for value in values for n in np.ravel(value)[:5]))


def start_by_name(sess):
    """Other names give other weights."""
    for v in tf.trainable_variables():
        draws = np.random.RandomState(zlib.crc32(v.name.encode()))
        sess.run(tf.assign(v, 0.4 * draws.standard_normal(v.shape.as_list())))
    print(" ".join(sorted(v.name for v in tf.global_variables())))


rng = np.random.RandomState(0)
rnn = tf.contrib.rnn
x = tf.placeholder(tf.float32, [None, 3, 2])
lengths = tf.placeholder(tf.int32, [None])
tags = tf.placeholder(tf.int32, [None, 3])
keep = tf.placeholder(tf.float32)

cells = [rnn.DropoutWrapper(rnn.BasicLSTMCell(3), output_keep_prob=keep), rnn.GRUCell(3)]
stack = rnn.MultiRNNCell(cells)
first = stack.zero_state(2, tf.float32)
deep, last = tf.nn.dynamic_rnn(stack, x, lengths, first)
both, _ = tf.nn.bidirectional_dynamic_rnn(
    rnn.LSTMCell(2), rnn.BasicRNNCell(1), x, lengths, dtype=tf.float32
)
steps, _, _ = rnn.static_bidirectional_rnn(
    rnn.NASCell(1),
    rnn.BasicLSTMCell(2, state_is_tuple=False),
    tf.unstack(x, axis=1),
    dtype=tf.float32,
    scope="fixed",
)
scores = deep + tf.concat(both, 2) + tf.stack(steps, 1)
likelihood, moves = tf.contrib.crf.crf_log_likelihood(scores, tags, lengths)
loss = tf.contrib.seq2seq.sequence_loss(scores, tags, tf.sequence_mask(lengths, 3, tf.float32))
loss -= tf.reduce_mean(likelihood)
optimizer = tf.train.GradientDescentOptimizer(0.2)
clipped = [(tf.clip_by_value(g, -0.3, 0.3), v) for g, v in optimizer.compute_gradients(loss)]
train = optimizer.apply_gradients(clipped)

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    start_by_name(sess)
    state = sess.run(first)
    for _ in range(3):
        feed = {
            x: rng.randn(2, 3, 2),
            lengths: [3, 2],
            tags: rng.randint(3, size=(2, 3)),
            keep: 1,
            first: state,
        }
        _, value, state, rows = sess.run([train, loss, last, scores], feed)
        show("step", value, state[0].c, state[1])
    print(*tf.contrib.crf.viterbi_decode(rows[0], sess.run(moves))[0])
