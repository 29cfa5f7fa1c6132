"""Two optimizers take turns. Its result is an array file."""
import keras
import numpy as np
import tensorflow as tf

keras.utils.set_random_seed(0)
critic = keras.Sequential([
    keras.Input([2]),
    keras.layers.Dense(4, activation="tanh", name="hidden"),
    keras.layers.Dense(1, name="score"),
], name="critic")
maker = keras.layers.Dense(2, name="maker")
critic_optimizer = keras.optimizers.Adam(0.03, beta_1=0.5, epsilon=1e-8)
maker_optimizer = keras.optimizers.SGD(0.2)


def descend(optimizer, model, loss_of):
    with tf.GradientTape() as tape:
        loss = tf.reduce_mean(loss_of())
    optimizer.apply(tape.gradient(loss, model.trainable_weights), model.trainable_weights)


@tf.function
def train(noise, real):
    descend(critic_optimizer, critic,
            lambda: tf.nn.softplus(-critic(real)) + tf.nn.softplus(critic(maker(noise))))
    descend(maker_optimizer, maker, lambda: -tf.math.log(tf.sigmoid(critic(maker(noise))) + 1e-4))


for step in range(5):
    z = np.random.randn(8, 2).astype("float32")
    train(z, (2 + 0.5 * np.random.randn(8, 2)).astype("float32"))
samples = maker(np.eye(2)).numpy()
np.save("samples.npy", samples - samples.mean(axis=0))
