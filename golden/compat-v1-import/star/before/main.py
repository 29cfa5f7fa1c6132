import sys

from tensorflow import *
from tensorflow.nn.rnn_cell import *

x = placeholder(float32, [None, 2])
y = layers.dense(x, 1, kernel_initializer=ones_initializer())
with Session() as session:
    session.run(global_variables_initializer())
    sys.stdout.write("%s %d\n" % (session.run(y, {x: [[1, 2]]}).tolist(), GRUCell(4).state_size))
