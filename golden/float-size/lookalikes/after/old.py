import tensorflow as tf


def layers(x, depth):
    tf.get_variable("kernel", [depth // 2, int(depth / 2)], initializer=tf.constant_initializer(1 / 2))
    tf.placeholder(tf.float32, [None, depth])
    return tf.zeros([depth / 2])
