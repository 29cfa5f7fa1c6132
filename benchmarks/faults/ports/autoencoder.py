"""A denoising autoencoder. Its result is an image."""
import keras
import numpy as np
import tensorflow as tf
from PIL import Image

keras.utils.set_random_seed(0)
tiles = np.random.rand(12, 16).astype("float32")

encoder = tf.Variable(tf.random.normal([16, 6], stddev=0.4))
decoder = tf.Variable(tf.random.normal([6, 16], stddev=0.4))
optimizer = keras.optimizers.Adagrad(0.3, initial_accumulator_value=0.2, epsilon=0.0)


def restore(clean):
    noisy = clean + tf.random.normal(tf.shape(clean), stddev=0.2)
    return tf.sigmoid(tf.nn.leaky_relu(noisy @ encoder, alpha=0.3) @ decoder)


@tf.function
def train(clean):
    with tf.GradientTape() as tape:
        loss = tf.reduce_mean(tf.reduce_sum(tf.square(restore(clean) - clean), axis=1))
    optimizer.apply(tape.gradient(loss, [encoder, decoder]), [encoder, decoder])


for step in range(6):
    train(tiles)
sheet = restore(tiles).numpy()
Image.fromarray((sheet * 255 // 1).astype("uint8")).save("restored.png")
