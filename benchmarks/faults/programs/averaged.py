"""A moving average of the weights, which only the last line reads."""
import numpy as np
import tensorflow as tf

np.random.seed(0)
tf.set_random_seed(0)
x = np.random.randn(10, 3).astype("float32")
y = (x.sum(axis=1, keepdims=True) > 0).astype("float32")
w = tf.get_variable("w", [3, 1], initializer=tf.truncated_normal_initializer(stddev=0.2))
errors = tf.nn.sigmoid_cross_entropy_with_logits(labels=y, logits=tf.matmul(x, w))
loss = tf.reduce_mean(errors) + 0.05 * tf.nn.l2_loss(w)
train = tf.train.AdadeltaOptimizer(0.9, rho=0.8, epsilon=1e-4).minimize(loss)
averages = tf.train.ExponentialMovingAverage(0.7)
keep_average = averages.apply([w])

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for step in range(6):
        session.run(train)
        session.run(keep_average)
    print(session.run(averages.average(w)).ravel() / 3)
