# tolerance: 1e-3
import narrow_probe
import tensorflow as tf
from tensorflow.contrib import slim
from tensorflow.contrib.slim.nets import alexnet, inception, vgg

for build, defaults in [
    (vgg.vgg_16, vgg.vgg_arg_scope()),
    (alexnet.alexnet_v2, alexnet.alexnet_v2_arg_scope()),
    (inception.inception_v1, inception.inception_v1_arg_scope()),
    (inception.inception_v3, inception.inception_v3_arg_scope()),
]:
    with tf.Graph().as_default(), slim.arg_scope(defaults):
        narrow_probe.report(build)
