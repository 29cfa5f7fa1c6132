from ops import *

print(slim.flatten(block(tf.ones([1, 2, 3]))).shape, rnn.GRUCell(3).state_size)
