from helper import import_tf


def build():
    tf = import_tf()
    return tf.contrib.layers.flatten(tf.placeholder(tf.float32, [1, 2, 2]))
