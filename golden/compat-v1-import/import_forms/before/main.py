import os, tensorflow as flow
import tensorflow
import tensorflow.train
import tensorflow.nn as nn
import tensorflow.nn.rnn_cell as cells
import tensorflow.python.platform
from tensorflow import Session, placeholder as hole
from tensorflow import compat, constant
from tensorflow import flags, layers
from tensorflow.app import flags as app_flags
from tensorflow.flags import FLAGS
from tensorflow.layers import dense
from tensorflow.nn import rnn_cell
from tensorflow.nn.rnn_cell import GRUCell, LSTMCell as Cell
from tensorflow.train import (
    AdamOptimizer,  # the usual one
    Saver,
)


def late():
    import tensorflow as tf
    return tf.log(constant(1.0))


x = hole(flow.float32, [None, 2, 3])
for number, cell in enumerate([cells.GRUCell(2), GRUCell(2), Cell(2), rnn_cell.BasicRNNCell(2)]):
    outputs, _ = nn.dynamic_rnn(cell, x, dtype=tensorflow.float32, scope="rnn%d" % number)
y = layers.dense(dense(outputs, 2), 1)
AdamOptimizer().minimize(y)
app_flags.DEFINE_integer("steps", 3, "")
print(len(tensorflow.trainable_variables()), FLAGS.steps, flags.FLAGS.steps, compat.as_str(b"a"))
print(Session().run(late()), Saver.__name__, tensorflow.train.get_global_step())
