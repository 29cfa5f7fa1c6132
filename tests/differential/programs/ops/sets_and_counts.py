import probe
import tensorflow as tf

n = tf.constant([3, 1, 3, 0])
counts = [tf.bincount(n), tf.confusion_matrix(n, n[::-1]), tf.unique_with_counts(n)]
probe.report([counts, tf.setdiff1d(n, [3]), tf.invert_permutation([2, 0, 1])])
