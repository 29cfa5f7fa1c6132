import probe
import tensorflow as tf

draws = [tf.random_uniform([3], seed=1), tf.random_normal([3], seed=2), tf.truncated_normal([3], seed=3)]
choices = [tf.random_shuffle(tf.range(6), seed=4), tf.multinomial([[0.0, 1.0, 0.5]], 5, seed=5)]
probe.report([draws, choices, tf.nn.dropout(tf.ones([8]), 0.75, seed=6)])
