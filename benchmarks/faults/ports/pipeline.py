"""A shuffled dataset, a decaying rate and clipped gradients."""
import keras
import numpy as np
import tensorflow as tf

keras.utils.set_random_seed(0)
rows = np.random.randint(0, 9, (12, 3))
features = (rows / 4).astype("float32")
labels = (rows.sum(axis=1) // 5).astype("float32")

dataset = tf.data.Dataset.from_tensor_slices((features, labels)).shuffle(12).batch(4).repeat(2)
w = tf.Variable(tf.random.normal([3], stddev=0.5), name="w")
rate = keras.optimizers.schedules.ExponentialDecay(0.2, 2, 0.7, staircase=True)
optimizer = keras.optimizers.SGD(rate)


@tf.function
def train(x, y):
    with tf.GradientTape() as tape:
        loss = keras.losses.huber(y, tf.reduce_sum(x * w, axis=1), delta=0.5)
    optimizer.apply([tf.clip_by_norm(tape.gradient(loss, w), 0.6)], [w])
    return loss


for x, y in dataset:
    print("loss %.3f" % train(x, y))
