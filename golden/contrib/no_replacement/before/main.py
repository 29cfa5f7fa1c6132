import tensorflow as tf
import tensorflow.contrib.slim as slim
from tensorflow.contrib import graph_editor, timeseries
from tensorflow.contrib.layers import RevBlock, flatten

try:
    from tensorflow.contrib import tensorrt
except ImportError:
    tensorrt = None

forest = tf.contrib.tensor_forest


class Block(RevBlock):
    pass


def rarely(inputs):
    graph_editor.reroute_ts(inputs, slim.gdn(inputs))
    slim.flatten(inputs, order="F")
    slim.flatten(inputs, None, "flat", "F")
    return tf.contrib.periodic_resample.periodic_resample(inputs), forest.ForestHParams()


print(flatten(tf.ones([1, 2, 3])).shape)
