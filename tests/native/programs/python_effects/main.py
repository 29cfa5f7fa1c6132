"""What ran once while the graph was built still runs once."""

import numpy as np
import tensorflow as tf


def show(label, *values):
    print(label, *("%.4f" % n for value in values for n in np.ravel(value)[:5]))


rng = np.random.RandomState(0)
made = []
size = 3


def layer(x, width):
    print("layer of", width)
    w = tf.Variable(rng.randn(x.get_shape()[1].value, width), dtype=tf.float32)
    start = tf.ones([width]) * 0.1
    b = tf.Variable(start)
    made.append(w)
    tf.add_to_collection("decay", tf.nn.l2_loss(w))
    return tf.nn.dropout(tf.tanh(tf.matmul(x, w) + b), keep) * size


x = tf.placeholder(tf.float32, [None, 2])
keep = tf.placeholder(tf.float32)
h, total = x, 0
for width in (4, 3):
    h = layer(h, width)
    total += tf.reduce_mean(h)
w = tf.Variable(rng.randn(h.shape[1], 2), dtype=tf.float32)
h = tf.matmul(h, w)
w = tf.Variable(rng.randn(2, 1), dtype=tf.float32)
weights = [1.0]
out = tf.matmul(h, w) * weights
loss = tf.reduce_mean(tf.square(out)) + total + 0.1 * tf.add_n(tf.get_collection("decay"))
train = tf.train.GradientDescentOptimizer(0.01).minimize(loss)
size, width = 100, None
weights[0] = 7.0

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for _ in range(3):
        _, value = sess.run([train, loss], {x: rng.randn(4, 2), keep: 1.0})
        show("step", value, sess.run(out, {x: [[1, 2]], keep: 1.0}), len(made), sess.run(made[0]))
    show("fed between", sess.run(out, {h: [[1, 2]]}))
