"""k-means, which has variables but no gradients. Its result is an archive of arrays."""
import numpy as np
import tensorflow as tf

np.random.seed(0)
points = tf.constant(np.random.randn(12, 3) + np.arange(12)[:, None] // 4, tf.float32)
centres = tf.Variable(points[::4], name="centres")
distances = tf.reduce_sum(tf.square(points[:, None] - centres), axis=2)
shares = tf.nn.softmax(-distances / 0.8, axis=1)
means = tf.matmul(shares, points, transpose_a=True) / (tf.reduce_sum(shares, axis=0)[:, None] + 1e-3)
move = tf.assign(centres, 0.3 * centres + 0.7 * means)

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for step in range(4):
        session.run(move)
    found, nearest = session.run([centres, tf.argmin(distances, axis=1)])
np.savez("clusters.npz", centres=found, shares=np.bincount(nearest) / 12)
