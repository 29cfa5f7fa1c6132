import tensorflow as tf
from tensorflow.python.ops import rnn_cell
import copy


class Tagger:
    def encode(self, steps, layers):
        first = rnn_cell.MultiRNNCell([rnn_cell.GRUCell(8) for _ in range(layers - 1)])
        second = rnn_cell.MultiRNNCell(cells=[copy.deepcopy(self.cell) for _ in range(2)], state_is_tuple=True)
        distinct = rnn_cell.MultiRNNCell([first, second])
        tf.nn.bidirectional_rnn(first, distinct, steps, dtype=tf.float32)
        return tf.nn.bidirectional_rnn(self.cell, copy.deepcopy(self.cell), steps, dtype=tf.float32)

    def decode(self, cell):
        return rnn_cell.MultiRNNCell([cell] * 2)
