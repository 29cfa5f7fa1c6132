import numpy as np
import tensorflow as tf

x = tf.constant(np.random.randn(16, 5), tf.float32)
w, b = tf.Variable(tf.random_normal([5, 8])), tf.Variable(tf.zeros([8]))
hidden = tf.matmul(x, w) + b
mean, variance = tf.nn.moments(hidden, [0])
loss = tf.reduce_mean(tf.square(tf.tanh((hidden - mean) * tf.rsqrt(variance)) - x[:, :1]))
train = tf.train.AdamOptimizer(0.01).minimize(loss)

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for step in range(5):
        print(session.run([loss, train])[0])
