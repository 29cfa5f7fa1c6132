import os
from tf_legacy import contrib_losses as losses

import tensorflow.compat.v1 as tf
from tf_legacy import slim
from tf_legacy import contrib_layers as layers
from tf_legacy.contrib_framework import (
    add_arg_scope,  # for our own layers
)
from tf_legacy import contrib_layers as initializers, contrib_layers_utils as utils
from tf_legacy.contrib_layers import batch_norm as normalize, flatten

from tf_legacy import contrib_framework as framework


@add_arg_scope
def block(inputs):
    from tf_legacy.contrib_layers import fully_connected

    return fully_connected(flatten(normalize(inputs)), 2, weights_initializer=initializers.xavier_initializer())


def describe(folder):
    return tf.train.list_variables(ckpt_dir_or_file=folder)


output = block(tf.ones([1, 2, 2]))
print(layers.softmax(output).shape, utils.last_dimension(output.shape), os.sep in "/\\")
print(losses.mean_squared_error(output, output).shape, tf.train.get_or_create_global_step().op.name)
print(tf.nn.rnn_cell.GRUCell(3).state_size, slim.learning.clip_gradient_norms([], 1.0))
print(len(framework.get_variables()), len(slim.get_model_variables()))
