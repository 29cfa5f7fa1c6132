import probe
import tensorflow as tf

shards = [tf.get_variable("first", [3, 2]), tf.get_variable("second", [3, 2])]
by_remainder = tf.nn.embedding_lookup(shards, [1, 2, 5])
by_block = tf.nn.embedding_lookup(shards, [1, 2, 5], "div")
probe.report([by_remainder, by_block, tf.nn.embedding_lookup(shards[0], [0, 0], max_norm=0.1)])
