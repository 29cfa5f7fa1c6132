import importlib

import tensorflow as tf

try:
    from tf_legacy import slim
except ImportError:
    import tf_slim as slim
from tf_legacy import contrib_layers
from tf_legacy import contrib_losses
from tf_legacy import contrib_rnn


class Network(object):
    def __init__(self, library):
        self.library = library

    def build(self, inputs):
        return self.library.fully_connected(inputs, 2)

    def compress(self, inputs):
        return self.library.gdn(inputs)


def loss_named(name):
    return getattr(contrib_losses, name + "_error")


output = Network(contrib_layers).build(slim.flatten(tf.ones([1, 2, 3])))
cell = getattr(contrib_rnn, "GRUCell")(3)
framework = importlib.import_module("tf_legacy.contrib_framework")
print(loss_named("mean_squared")(output, output).shape, cell.state_size)
print(len(framework.get_model_variables()))
