from ops import *

print(slim.flatten(block(tf.ones([1, 2, 3]))).shape, tf.compat.v1.nn.rnn_cell.GRUCell(3).state_size)
