import probe
import tensorflow as tf

x = probe.constant("x", [3, 3])
parts = [tf.diag_part(x), tf.matrix_diag(x), tf.matrix_band_part(x, -1, 0), tf.trace(x)]
probe.report([*parts, tf.diag(x[0]), tf.matrix_transpose(x)], [x])
