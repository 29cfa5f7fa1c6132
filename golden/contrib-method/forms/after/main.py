import tensorflow as tf
from tensorflow.contrib.data import Dataset


class Reader:
    def __init__(self, size):
        data = Dataset.from_tensor_slices([1, 2])
        self.data = data.map(tf.negative, num_parallel_calls=8).prefetch(100 * size)
        self.plain = data.map(tf.negative).batch(size)
        self.policy = tf.contrib.distributions.Categorical(p=[0.5, 0.5])

    def chance(self, action):
        return self.policy.prob(action)


def buffered(source):
    return source.map(tf.negative).prefetch(4)


def threaded(source):
    return source.map(tf.negative, num_threads=4)
