"""A cell that makes its variables itself. Its result is a checkpoint."""
import numpy as np
import tensorflow as tf

np.random.seed(0)
tf.set_random_seed(0)


class Leaky(tf.nn.rnn_cell.RNNCell):
    state_size = output_size = 3

    def __call__(self, inputs, state, scope=None):
        with tf.variable_scope("leaky", reuse=tf.AUTO_REUSE):
            weights = tf.get_variable("weights", [6, 3])
        candidate = tf.tanh(tf.matmul(tf.concat([inputs, state], axis=1), weights))
        state = state + 0.4 * (candidate - state)
        return state, state


series = tf.constant(np.random.randint(0, 9, (3, 3, 3)) / 4, tf.float32)
_, last = tf.nn.static_rnn(Leaky(), tf.unstack(series, axis=1), dtype=tf.float32)
loss = tf.reduce_mean(tf.square(last - 0.5))
train = tf.train.AdamOptimizer(0.05, epsilon=1e-4).minimize(loss)

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for step in range(4):
        session.run(train)
    tf.train.Saver().save(session, "./model", write_meta_graph=False)
