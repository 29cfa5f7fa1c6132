import tensorflow as tf


def flatten(maps):
    height, width, depth = maps.get_shape().as_list()[1:]
    return tf.reshape(maps, [-1, height * width * depth])
