import probe
import tensorflow as tf

values, dense = probe.constant("values", [3]), probe.constant("dense", [3, 2])
sparse = tf.SparseTensor([[0, 0], [0, 2], [1, 1]], values, [2, 3])
products = [tf.sparse_tensor_dense_matmul(sparse, dense), tf.sparse_reduce_sum(sparse, 1)]
kept = tf.sparse_tensor_to_dense(tf.sparse_retain(sparse, [True, False, True]))
probe.report([products, kept, tf.sparse_to_dense([1, 3], [4], 1.0)], [dense])
