"""Self-attention with a layer norm of its own. Its result goes through logging."""
import logging

import numpy as np
import tensorflow as tf

logging.basicConfig(level=logging.INFO)
np.random.seed(0)
tf.set_random_seed(0)
WIDTH = 4
tokens = (0.05 * np.random.randn(6, WIDTH, WIDTH)).astype("float32")
goal = np.random.randn(6, WIDTH).astype("float32")

x = tf.placeholder(tf.float32, [None, WIDTH, WIDTH])
mean, variance = tf.nn.moments(x, axes=[2], keep_dims=True)
normal = (x - mean) / tf.sqrt(variance + 1e-5)
query = tf.layers.dense(normal, WIDTH, use_bias=False, name="query")
key = tf.layers.dense(normal, WIDTH, use_bias=False, name="key")
weights = tf.nn.softmax(tf.matmul(query, key, transpose_b=True) / WIDTH**0.5, axis=-1)
pooled = tf.reduce_mean(tf.matmul(weights, normal), axis=1)
loss = tf.reduce_mean(tf.square(pooled - goal))
train = tf.train.MomentumOptimizer(0.2, 0.8, use_nesterov=True).minimize(loss)

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for step in range(6):
        logging.info("round %s loss %.5f", step // 2, session.run([loss, train], {x: tokens})[0])
