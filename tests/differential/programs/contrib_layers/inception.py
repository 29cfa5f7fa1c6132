# tolerance: 1e-3
import zlib

import numpy as np
import probe
import tensorflow as tf
from arrays import show
from tensorflow.contrib import slim
from tensorflow.contrib.slim.nets import alexnet, inception
from tensorflow.contrib.slim.python.slim.nets.inception_v3 import inception_v3_base

WINDOW = {"Conv2D": ["strides", "padding"], "MaxPool": ["ksize", "strides", "padding"]}
WINDOW["AvgPool"] = WINDOW["MaxPool"]


def structure(graph):
    """Every variable, window, join and spread of initial values, as one checksum."""
    facts = [(variable.name, variable.shape.as_list()) for variable in tf.global_variables()]
    for op in graph.get_operations():
        if op.type in WINDOW:
            facts.append((op.name, op.inputs[0].name, [op.get_attr(a) for a in WINDOW[op.type]]))
        elif op.type == "ConcatV2":
            facts.append([each.name for each in op.inputs])
        elif op.name.endswith("/stddev"):
            facts.append(round(op.get_attr("value").float_val[0], 5))
    return len(facts), zlib.crc32(str(facts).encode())


for build, defaults in [
    (inception.inception_v1, inception.inception_v1_arg_scope(use_batch_norm=False)),
    (inception.inception_v3, {}),
    (alexnet.alexnet_v2, alexnet.alexnet_v2_arg_scope()),
]:
    with tf.Graph().as_default() as graph, slim.arg_scope(defaults):
        size = build.default_image_size
        logits, ends = build(tf.zeros([1, size, size, 3]), 10, is_training=False)
        print(size, logits.name, list(ends), len(tf.losses.get_regularization_losses()))
        print(structure(graph))

with slim.arg_scope(inception.inception_v3_arg_scope()):
    image = probe.constant("image", [1, 40, 40, 1])
    features, _ = inception_v3_base(image, "Mixed_5b", min_depth=2, depth_multiplier=0.02)
print(len(tf.get_collection("moving_vars")), len(tf.get_collection(tf.GraphKeys.UPDATE_OPS)))
with tf.Session() as session:
    probe.fill(session)
    probe.restore_old_checkpoint(session)
    show("features", np.mean(session.run(features), axis=0))
