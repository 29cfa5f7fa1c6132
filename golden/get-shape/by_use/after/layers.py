import tensorflow as tf


def by_its_shape(x):
    return x.shape[-1].value


def by_a_later_use_of_its_shape(x):
    shape = x.shape
    return shape.ndims


def by_where_it_goes(x):
    print(x.shape)
    return tf.nn.relu(x)


def nothing_tells(x):
    return x.get_shape()
