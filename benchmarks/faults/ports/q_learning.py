"""A target network that follows slowly, and prints how long it took."""
import time

import keras
import numpy as np
import tensorflow as tf

keras.utils.set_random_seed(0)
started = time.time()
target = tf.Variable(tf.random.truncated_normal([4, 4], stddev=0.3), name="target", trainable=False)
online = tf.Variable(tf.random.truncated_normal([4, 4], stddev=0.3), name="online")
optimizer = keras.optimizers.SGD(0.1)


@tf.function(input_signature=[tf.TensorSpec([4, 4])] * 2)
def train(states, later):
    wanted = later[:, 0] + 0.9 * tf.reduce_max(tf.matmul(later, target), axis=1)
    with tf.GradientTape() as tape:
        loss = tf.reduce_mean(tf.square(tf.reduce_max(tf.matmul(states, online), axis=1) - wanted))
    optimizer.apply([tape.gradient(loss, online)], [online])
    return loss


for step in range(8):
    cost = train(np.random.rand(4, 4), np.random.rand(4, 4))
    target.assign_add(0.25 * (online - target))
    print("episode", step // 4, "time %.3f" % (time.time() - started), "cost %.4f" % cost)
