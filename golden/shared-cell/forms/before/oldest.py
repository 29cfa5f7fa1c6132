from tensorflow.models.rnn import rnn_cell

cell = rnn_cell.BasicLSTMCell(8)
stack = rnn_cell.MultiRNNCell([cell] * 2)
