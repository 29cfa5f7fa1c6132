import probe
import tensorflow as tf

class Leaky(tf.nn.rnn_cell.RNNCell):
    state_size = output_size = 2

    def __init__(self):
        self.leak = 0.3

    def __call__(self, x, state, scope=None):
        with tf.variable_scope(scope or type(self).__name__):
            state = self.leak * state + tf.tanh(tf.matmul(x, tf.get_variable("w", [3, 2])))
        return state, state


x = probe.constant("x", [2, 3, 3])
probe.report(tf.nn.dynamic_rnn(Leaky(), x, dtype=tf.float32), [x])
