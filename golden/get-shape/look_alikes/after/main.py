import numpy as np
import scipy.sparse
import tensorflow as tf


class Tile:
    def get_shape(self):
        return tf.TensorShape([8, 8])


def size_of(thing):
    return thing.get_shape().as_list()


def rank_of(value):
    try:
        return len(value.get_shape()), tf.identity(value)
    except AttributeError:
        return None


def main():
    print(Tile().get_shape().as_list())
    print(scipy.sparse.csr_matrix((2, 2)).get_shape())
    rows = np.zeros(3)
    print(hasattr(rows, "get_shape") and rows.get_shape())
    rows = tf.constant(rows)
