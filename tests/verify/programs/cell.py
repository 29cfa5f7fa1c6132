import numpy as np
import tensorflow as tf


class Cell(tf.nn.rnn_cell.RNNCell):
    state_size = output_size = 2

    def call(self, inputs, state):
        state = tf.tanh(tf.matmul(inputs, tf.get_variable("weights", [3, 2])) + state)
        return state, state


inputs = tf.constant(np.random.rand(2, 4, 3), tf.float32)
outputs, _ = tf.nn.dynamic_rnn(tf.nn.rnn_cell.MultiRNNCell([Cell()]), inputs, dtype=tf.float32)
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    session.run(outputs)
    tf.train.Saver().save(session, "saved/model")
