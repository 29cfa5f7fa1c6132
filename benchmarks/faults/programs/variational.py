"""A variational autoencoder, whose noise is drawn in the graph."""
import numpy as np
import tensorflow as tf

np.random.seed(0)
tf.set_random_seed(0)
x = tf.constant(np.random.randint(0, 6, (8, 8)) // 3, tf.float32)
mean, log_variance = tf.split(tf.layers.dense(x, 4), 2, axis=1)
code = mean + tf.exp(log_variance / 2) * tf.random_normal([8, 2], stddev=0.9)
p = tf.layers.dense(code, 8, activation=tf.sigmoid)
fit = tf.reduce_sum(x * tf.log(p + 1e-4) + (1 - x) * tf.log(1 - p + 1e-4), axis=1)
prior = 0.5 * tf.reduce_sum(tf.exp(log_variance) + mean**2 - 1 - log_variance, axis=1)
loss = tf.reduce_mean(prior - fit)
train = tf.train.AdamOptimizer(0.02).minimize(loss)

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for step in range(6):
        print("bound %.3f" % session.run([loss, train])[0])
