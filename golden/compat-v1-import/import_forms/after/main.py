import os, tensorflow.compat.v1 as flow
import tensorflow.compat.v1 as tensorflow
import tensorflow.compat.v1 as tensorflow
import tensorflow.compat.v1.nn as nn
from tensorflow.compat.v1.nn import rnn_cell as cells
import tensorflow.python.platform
import tensorflow.compat.v1 as tensorflow
from tensorflow.compat.v1 import Session, placeholder as hole
from tensorflow import compat
from tensorflow.compat.v1 import constant
from tensorflow.compat.v1 import flags, layers
from tensorflow.compat.v1 import flags as app_flags
from tensorflow.compat.v1 import flags as flags_
FLAGS = flags_.FLAGS
from tensorflow.compat.v1.layers import dense
from tensorflow.compat.v1.nn import rnn_cell
from tensorflow.compat.v1.nn import rnn_cell as rnn_cell_
GRUCell = rnn_cell_.GRUCell
Cell = rnn_cell_.LSTMCell
from tensorflow.compat.v1.train import (
    AdamOptimizer,  # the usual one
    Saver,
)


def late():
    import tensorflow.compat.v1 as tf
    return tf.log(constant(1.0))


x = hole(flow.float32, [None, 2, 3])
for number, cell in enumerate([cells.GRUCell(2), GRUCell(2), Cell(2), rnn_cell.BasicRNNCell(2)]):
    outputs, _ = nn.dynamic_rnn(cell, x, dtype=tensorflow.float32, scope="rnn%d" % number)
y = layers.dense(dense(outputs, 2), 1)
AdamOptimizer().minimize(y)
app_flags.DEFINE_integer("steps", 3, "")
print(len(tensorflow.trainable_variables()), FLAGS.steps, flags.FLAGS.steps, compat.as_str(b"a"))
print(Session().run(late()), Saver.__name__, tensorflow.train.get_global_step())
