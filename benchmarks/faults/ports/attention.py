"""Self-attention with a layer norm of its own. Its result goes through logging."""
import logging

import keras
import numpy as np
import tensorflow as tf

logging.basicConfig(level=logging.INFO)
keras.utils.set_random_seed(0)
WIDTH = 4
tokens = (0.05 * np.random.randn(6, WIDTH, WIDTH)).astype("float32")
goal = np.random.randn(6, WIDTH).astype("float32")

query = keras.layers.Dense(WIDTH, use_bias=False, name="query")
key = keras.layers.Dense(WIDTH, use_bias=False, name="key")
optimizer = keras.optimizers.SGD(0.2, 0.8, nesterov=True)


@tf.function
def train(x):
    with tf.GradientTape() as tape:
        mean, variance = tf.nn.moments(x, axes=[2], keepdims=True)
        normal = (x - mean) / tf.sqrt(variance + 1e-5)
        scores = tf.matmul(query(normal), key(normal), transpose_b=True) / WIDTH**0.5
        pooled = tf.reduce_mean(tf.matmul(tf.nn.softmax(scores, axis=-1), normal), axis=1)
        loss = tf.reduce_mean(tf.square(pooled - goal))
    variables = [query.kernel, key.kernel]
    optimizer.apply(tape.gradient(loss, variables), variables)
    return loss


for step in range(6):
    logging.info("round %s loss %.5f", step // 2, float(train(tokens)))
