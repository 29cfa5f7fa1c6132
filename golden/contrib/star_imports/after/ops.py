import tensorflow as tf
from tf_legacy import contrib_rnn as rnn, slim
from tf_legacy.contrib_layers import *


def block(inputs):
    return fully_connected(layer_norm(inputs), 4)
