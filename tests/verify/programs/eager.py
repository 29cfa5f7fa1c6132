"""An unseeded eager script with a place for each planted fault."""

import numpy as np
import tensorflow as tf

tf.enable_eager_execution()
pixels = np.random.rand(8, 5).astype("float32") * 8
pixels /= 4
first = tf.keras.layers.Dense(4, activation="hard_sigmoid")
second = tf.keras.layers.Dense(1)
optimizer = tf.train.MomentumOptimizer(0.1, 0.9)


def forward(batch):
    hidden = first(batch)
    hidden = tf.nn.dropout(hidden, 0.8)
    return second(hidden)


for step in range(4):
    with tf.GradientTape() as tape:
        loss = tf.reduce_mean(tf.square(forward(pixels) - 1))
    weights = first.weights + second.weights
    optimizer.apply_gradients(zip(tape.gradient(loss, weights), weights))
    print(step, float(loss))
