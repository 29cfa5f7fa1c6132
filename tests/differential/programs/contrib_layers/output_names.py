"""Frozen graphs and `get_tensor_by_name` find a layer's output by its name."""

import itertools

import tensorflow as tf
import tensorflow.contrib.slim as slim

images, rows = tf.ones([2, 4, 4, 2]), tf.ones([2, 4])
fed = tf.placeholder(tf.bool, [])
for inputs, fused, updates, training in itertools.product(
    (images, rows), (None, False), (tf.GraphKeys.UPDATE_OPS, None), (True, False, fed)
):
    options = {"fused": fused, "updates_collections": updates, "is_training": training}
    print(slim.batch_norm(inputs, **options).name)

with slim.arg_scope(
    [slim.conv2d, slim.conv2d_transpose, slim.separable_conv2d, slim.fully_connected],
    activation_fn=None,
):
    for biases in tf.zeros_initializer(), None:
        for layer in slim.conv2d, slim.conv2d_transpose, slim.separable_conv2d:
            print(layer(images, 2, 3, biases_initializer=biases).name)
        print(slim.separable_conv2d(images, None, 3, biases_initializer=biases).name)
        for inputs in rows, images:
            print(slim.fully_connected(inputs, 2, biases_initializer=biases).name)
for layer in slim.flatten, slim.softmax, slim.layer_norm, slim.instance_norm, slim.bias_add:
    print(layer(images).name)
for training in False, fed:
    print(slim.dropout(images, is_training=training).name)
print(slim.max_pool2d(images, 2).name, slim.avg_pool2d(images, 2).name)
print(slim.one_hot_encoding([1], 2).name, slim.unit_norm(rows, 1).name)
