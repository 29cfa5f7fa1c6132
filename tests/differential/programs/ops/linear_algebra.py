# tolerance: 1e-3
import probe
import tensorflow as tf

x = probe.constant("x", [3, 3])
square = tf.matmul(x, x, transpose_a=True) + tf.eye(3)
solved = [tf.matrix_inverse(square), tf.cholesky(square), tf.matrix_solve(square, x)]
probe.report([*solved, tf.matrix_determinant(square), tf.svd(x, compute_uv=False)], [x])
