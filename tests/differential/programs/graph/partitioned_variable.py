import probe
import tensorflow as tf

table = tf.get_variable("table", [5, 2], partitioner=tf.fixed_size_partitioner(2))
probe.report(tf.nn.embedding_lookup(table, [0, 4]), checkpoint=True)
