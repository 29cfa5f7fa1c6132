"""A target network that follows slowly, and prints how long it took."""
import time

import numpy as np
import tensorflow as tf

np.random.seed(0)
tf.set_random_seed(0)
started = time.time()
states, later = tf.placeholder(tf.float32, [4, 4]), tf.placeholder(tf.float32, [4, 4])
online = tf.Variable(tf.truncated_normal([4, 4], stddev=0.3), name="online")
target = tf.Variable(tf.truncated_normal([4, 4], stddev=0.3), name="target", trainable=False)
wanted = later[:, 0] + 0.9 * tf.reduce_max(tf.matmul(later, target), axis=1)
loss = tf.reduce_mean(tf.square(tf.reduce_max(tf.matmul(states, online), axis=1) - wanted))
train = tf.train.GradientDescentOptimizer(0.1).minimize(loss)
follow = tf.assign_add(target, 0.25 * (online - target))

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for step in range(8):
        feed = {states: np.random.rand(4, 4), later: np.random.rand(4, 4)}
        cost, _ = session.run([loss, train], feed)
        session.run(follow)
        print("episode", step // 4, "time %.3f" % (time.time() - started), "cost %.4f" % cost)
