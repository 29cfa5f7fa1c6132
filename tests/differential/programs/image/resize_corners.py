import probe
import tensorflow as tf

x = probe.constant("x", [1, 3, 3, 1])
resized = [tf.image.resize_bilinear(x, [5, 5], True), tf.image.resize_nearest_neighbor(x, [4, 5])]
probe.report([*resized, tf.image.resize(x, [6, 2])], [x])
