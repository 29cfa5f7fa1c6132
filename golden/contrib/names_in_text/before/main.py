import tensorflow as tf
import tensorflow.contrib.slim as slim


def cell_named(name):
    return eval("tf.contrib.rnn." + name)


pool = eval("slim.%s_pool2d" % "max")
print(pool(tf.ones([1, 4, 4, 1]), 2).shape)
print(tf.contrib.losses.__dict__["log_loss"].__name__, eval("len('my.tf.contrib')"))
