import tensorflow as tf
from tf_legacy import slim
from tf_legacy.missing import graph_editor
from tf_legacy.missing import RevBlock
from tf_legacy.contrib_layers import flatten

try:
    from tensorflow.contrib import tensorrt
except ImportError:
    tensorrt = None

from tf_legacy.missing import tensor_forest as forest


class Block(RevBlock):
    pass


def rarely(inputs):
    graph_editor.reroute_ts(inputs, slim.gdn(inputs))
    slim.flatten(inputs, order="F")
    slim.flatten(inputs, None, "flat", "F")
    return tf.contrib.periodic_resample.periodic_resample(inputs), forest.ForestHParams()


print(flatten(tf.ones([1, 2, 3])).shape)
