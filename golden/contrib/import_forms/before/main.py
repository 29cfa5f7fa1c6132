import os, tensorflow.contrib.losses as losses

import tensorflow as tf
import tensorflow.contrib.slim as slim
import tensorflow.contrib.slim.nets
from tensorflow import contrib
from tensorflow.contrib import rnn, layers, crf
from tensorflow.contrib.framework import (
    add_arg_scope,  # for our own layers
    get_or_create_global_step,
    list_variables as listed,
)
from tensorflow.contrib.layers.python.layers import initializers, utils
from tensorflow.contrib.layers.python.layers.layers import batch_norm as normalize, flatten

framework = contrib.framework
tf.contrib._warning = None


@add_arg_scope
def block(inputs):
    from tensorflow.contrib.layers import fully_connected

    return fully_connected(flatten(normalize(inputs)), 2, weights_initializer=initializers.xavier_initializer())


def describe(folder):
    return listed(checkpoint_dir=folder)


output = block(tf.ones([1, 2, 2]))
print(layers.softmax(output).shape, utils.last_dimension(output.shape), os.sep in "/\\")
print(losses.mean_squared_error(output, output).shape, get_or_create_global_step().op.name)
print(rnn.GRUCell(3).state_size, slim.learning.clip_gradient_norms([], 1.0))
print(len(framework.get_variables()), len(tf.contrib.slim.get_model_variables()))
