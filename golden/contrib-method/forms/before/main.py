import tensorflow as tf
from tensorflow.contrib.data import Dataset


class Reader:
    def __init__(self, size):
        data = Dataset.from_tensor_slices([1, 2])
        self.data = data.map(tf.negative, num_threads=8,
                             output_buffer_size=100 * size)
        self.plain = data.map(tf.negative, output_buffer_size=None).batch(size)
        self.policy = tf.contrib.distributions.Categorical(p=[0.5, 0.5])

    def chance(self, action):
        return self.policy.pmf(action)


def buffered(source):
    return source.map(tf.negative, output_buffer_size=4)


def threaded(source):
    return source.map(tf.negative, num_threads=4)
