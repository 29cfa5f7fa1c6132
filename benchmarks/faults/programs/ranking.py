"""Embeddings under a hinge loss. Its result is a CSV file."""
import numpy as np
import tensorflow as tf

np.random.seed(0)
tf.set_random_seed(0)
pairs = tf.placeholder(tf.int32, [None, 3])
table = tf.get_variable("table", [6, 3], initializer=tf.random_uniform_initializer(-0.1, 0.1))
unit = tf.nn.l2_normalize(table, axis=1, epsilon=1e-3)
anchor, near, far = tf.unstack(tf.nn.embedding_lookup(unit, pairs), axis=1)
margin = tf.reduce_sum(anchor * near, axis=1) - tf.reduce_sum(anchor * far, axis=1)
loss = tf.reduce_mean(tf.nn.relu(0.5 - margin))
train = tf.train.GradientDescentOptimizer(0.02).minimize(loss)

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for step in range(6):
        session.run(train, {pairs: np.random.randint(0, 12, (5, 3)) // 2})
    np.savetxt("vectors.csv", session.run(unit), fmt="%.5f", delimiter=",")
