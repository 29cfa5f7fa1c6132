import keras
import numpy as np
import tensorflow as tf

rng = np.random.RandomState(0)
first = keras.layers.Dense(4, activation="tanh", name="first")
second = keras.layers.Dense(4)
scale = tf.Variable(tf.random.truncated_normal([4], stddev=0.5), name="scale")
optimizer = keras.optimizers.Adam(0.05, epsilon=1e-8)


@tf.function
def train(x):
    with tf.GradientTape() as tape:
        loss = tf.reduce_mean(tf.square(second(tf.nn.dropout(first(x), rate=0.25)) * scale - x))
    weights = first.trainable_weights + second.trainable_weights + [scale]
    optimizer.apply(tape.gradient(loss, weights), weights)
    return loss


for step in range(4):
    print("loss %.4f" % train(rng.randn(6, 4).astype("float32")))
