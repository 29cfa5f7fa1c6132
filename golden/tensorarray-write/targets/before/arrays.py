import tensorflow as tf


def new_array(size):
    return tf.TensorArray(tf.float32, size=size)


def filled(array):
    array.write(0, 9.0)
    return array


def never_called(array):
    array.write(0, 9.0)
    return array.stack()
