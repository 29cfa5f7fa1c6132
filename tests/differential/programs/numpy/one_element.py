import math

import numpy as np
import tensorflow as tf
from arrays import fixed

np.random.seed(0)
x = tf.placeholder(tf.float32, [None, 4])
scores = tf.matmul(x, fixed("w", [4, 3]))
bias = tf.Variable(tf.ones([1]))
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    action, value = sess.run([tf.argmax(scores, 1), tf.reduce_max(scores, 1)], {x: fixed("x", [1, 4])})
    print(int(action), float(value), "%.2f" % sess.run(bias), math.exp(bias.eval()))
print(int(np.random.choice(10, 1)), int(np.searchsorted(np.cumsum([0.2, 0.8]), np.random.rand(1))))
returns = np.zeros(2)
for step in range(2):
    returns[step] = value * step
print(returns.tolist(), int(np.where(np.arange(4) == 2)[0]))
