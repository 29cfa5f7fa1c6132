import probe
import tensorflow as tf

x = probe.constant("x", [4, 2])
ids = tf.constant([0, 0, 1, 2])
sums = [tf.segment_sum(x, ids), tf.segment_mean(x, ids), tf.unsorted_segment_max(x, ids[::-1], 3)]
probe.report([sums, tf.dynamic_partition(x, ids, 3), tf.cumsum(x, exclusive=True)], [x])
