import tensorflow as tf
from tensorflow.contrib import rnn, slim
from tensorflow.contrib.layers import *


def block(inputs):
    return fully_connected(layer_norm(inputs), 4)
