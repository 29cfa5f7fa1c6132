import probe
import tensorflow as tf

x = probe.constant("x", [1, 3, 4, 1])
probe.report([tf.image.resize_images(x, [5, 3], method) for method in range(4)], gradients=False)
