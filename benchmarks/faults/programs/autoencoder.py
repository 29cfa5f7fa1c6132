"""A denoising autoencoder. Its result is an image."""
import numpy as np
import tensorflow as tf
from PIL import Image

np.random.seed(0)
tf.set_random_seed(0)
tiles = np.random.rand(12, 16).astype("float32")

clean = tf.placeholder(tf.float32, [None, 16])
noisy = clean + tf.random_normal(tf.shape(clean), stddev=0.2)
encoder = tf.Variable(tf.random_normal([16, 6], stddev=0.4))
decoder = tf.Variable(tf.random_normal([6, 16], stddev=0.4))
restored = tf.sigmoid(tf.matmul(tf.nn.leaky_relu(tf.matmul(noisy, encoder), alpha=0.3), decoder))
loss = tf.reduce_mean(tf.reduce_sum(tf.square(restored - clean), axis=1))
train = tf.train.AdagradOptimizer(0.3, initial_accumulator_value=0.2).minimize(loss)

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for step in range(6):
        session.run(train, {clean: tiles})
    sheet = session.run(restored, {clean: tiles})
Image.fromarray((sheet * 255 // 1).astype("uint8")).save("restored.png")
