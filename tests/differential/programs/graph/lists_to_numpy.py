import numpy as np
import probe
import tensorflow as tf


def shape_of(incoming):
    if isinstance(incoming, tf.Tensor):
        return incoming.shape.as_list()
    return np.shape(incoming)


x = probe.constant("x", [2, 3])
steps = [tf.tanh(x * step) for step in range(1, 4)]
print(shape_of(x), shape_of(steps), shape_of([steps, steps]), shape_of([[1, 2]]))
print(type(x) == tf.Tensor, type(steps) is tf.Tensor)
probe.report([np.sum(steps), np.prod(steps), np.array(steps)[1]], [x])
