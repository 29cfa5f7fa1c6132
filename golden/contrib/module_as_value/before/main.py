import importlib

import tensorflow as tf

try:
    from tensorflow.contrib import slim
except ImportError:
    import tf_slim as slim


class Network(object):
    def __init__(self, library):
        self.library = library

    def build(self, inputs):
        return self.library.fully_connected(inputs, 2)

    def compress(self, inputs):
        return self.library.gdn(inputs)


def loss_named(name):
    return getattr(tf.contrib.losses, name + "_error")


output = Network(tf.contrib.layers).build(slim.flatten(tf.ones([1, 2, 3])))
cell = getattr(tf.contrib.rnn, "GRUCell")(3)
framework = importlib.import_module("tensorflow.contrib.framework")
print(loss_named("mean_squared")(output, output).shape, cell.state_size)
print(len(framework.get_model_variables()))
