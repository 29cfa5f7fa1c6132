import probe
import tensorflow as tf

x = probe.constant("x", [2, 4])
reversed_rows = tf.reverse_sequence(x, [2, 3], seq_dim=1, batch_dim=0)
probe.report([reversed_rows, tf.reverse_v2(x, [1]), tf.sequence_mask([1, 3], 4, tf.float32)], [x])
