import probe
import tensorflow as tf

x, y = probe.constant("x", [2, 3, 4]), probe.constant("y", [2, 4, 2])
products = [tf.matmul(x, y), tf.matmul(x, x, transpose_b=True), tf.einsum("bij,bjk->ik", x, y)]
probe.report([*products, tf.tensordot(x, y[0], 1)], [x, y])
