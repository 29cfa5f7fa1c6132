from tensorflow.models.rnn import rnn_cell
import copy

cell = rnn_cell.BasicLSTMCell(8)
stack = rnn_cell.MultiRNNCell([copy.deepcopy(cell) for _ in range(2)])
