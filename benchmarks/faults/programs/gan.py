"""Two optimizers take turns. Its result is an array file."""
import numpy as np
import tensorflow as tf

np.random.seed(0)
tf.set_random_seed(0)
noise, real = tf.placeholder(tf.float32, [None, 2]), tf.placeholder(tf.float32, [None, 2])


def critic(x):
    with tf.variable_scope("critic", reuse=tf.AUTO_REUSE):
        return tf.layers.dense(tf.layers.dense(x, 4, tf.tanh, name="hidden"), 1, name="score")


fake = tf.layers.dense(noise, 2, name="maker")
critic_loss = tf.reduce_mean(tf.nn.softplus(-critic(real)) + tf.nn.softplus(critic(fake)))
maker_loss = tf.reduce_mean(-tf.log(tf.sigmoid(critic(fake)) + 1e-4))
critic_step = tf.train.AdamOptimizer(0.03, beta1=0.5).minimize(
    critic_loss, var_list=tf.trainable_variables("critic"))
maker_step = tf.train.GradientDescentOptimizer(0.2).minimize(
    maker_loss, var_list=tf.trainable_variables("maker"))

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for step in range(5):
        z = np.random.randn(8, 2)
        session.run(critic_step, {noise: z, real: 2 + 0.5 * np.random.randn(8, 2)})
        session.run(maker_step, {noise: z})
    samples = session.run(fake, {noise: np.eye(2)})
np.save("samples.npy", samples - samples.mean(axis=0))
