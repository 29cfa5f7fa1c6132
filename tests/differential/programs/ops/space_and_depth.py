import probe
import tensorflow as tf

x = probe.constant("x", [1, 4, 4, 4])
patches = tf.extract_image_patches(x, [1, 2, 2, 1], [1, 2, 2, 1], [1, 1, 1, 1], "VALID")
probe.report([tf.depth_to_space(x, 2), tf.space_to_depth(x, 2), patches], [x])
