import json

import probe
import tensorflow as tf


def weights(name, shape=None):
    return tf.get_variable(name, shape, initializer=None if shape else [1.0])


def widened(x, factor):
    width = int(x.shape[1]) * factor / 2
    return tf.matmul(x, tf.get_variable("widened", [x.shape[1], width]))


depth = json.loads("4")
x = tf.placeholder(tf.float32, [None, depth / 2])
y = widened(x, depth) + weights("bias", [8 / 2]) + weights("offset")
y.set_shape([None, depth / 1])
maps = tf.layers.conv2d(y[:, :, None, None], depth / 2, 1)
output, _ = tf.nn.rnn_cell.GRUCell(depth / 2)(y, x)
probe.report([maps, output], feed={x: [[1.0, 2.0]]})
