import tensorflow as tf
from tf_legacy import slim
from tf_legacy import contrib_losses


def cell_named(name):
    return eval("tf.contrib.rnn." + name)


pool = eval("slim.%s_pool2d" % "max")
print(pool(tf.ones([1, 4, 4, 1]), 2).shape)
print(contrib_losses.__dict__["log_loss"].__name__, eval("len('my.tf.contrib')"))
