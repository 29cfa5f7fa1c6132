"""Embeddings under a hinge loss. Its result is a CSV file."""
import keras
import numpy as np
import tensorflow as tf

keras.utils.set_random_seed(0)
table = tf.Variable(tf.random.uniform([6, 3], -0.1, 0.1), name="table")


def unit():
    return tf.nn.l2_normalize(table, axis=1, epsilon=1e-3)


for step in range(6):
    pairs = np.random.randint(0, 12, (5, 3)) // 2
    with tf.GradientTape() as tape:
        anchor, near, far = tf.unstack(tf.gather(unit(), pairs), axis=1)
        margin = tf.reduce_sum(anchor * near, axis=1) - tf.reduce_sum(anchor * far, axis=1)
        loss = tf.reduce_mean(tf.nn.relu(0.5 - margin))
    table.assign_sub(0.02 * tape.gradient(loss, table))
np.savetxt("vectors.csv", unit().numpy(), fmt="%.5f", delimiter=",")
