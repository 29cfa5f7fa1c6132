"""The graph held the values of the moment, whatever Python did to them afterwards."""

import numpy as np
import tensorflow as tf


def show(label, *values):
    print(label, *("%.4f" % n for value in values for n in np.ravel(value)[:5]))


class Counting:
    def __init__(self):
        self.calls, self.gain = 0, None

    def __call__(self, t):
        self.calls += 1
        if self.gain is None:
            self.gain = tf.Variable(float(self.calls))
        return t * self.gain * self.calls


def scaled(t):
    return t * factor


x = tf.placeholder(tf.float32, [None, 2])
w = tf.Variable([[1.0], [2.0]])
y = tf.matmul(x, w)

factor = 2
twice = scaled(y)
factor = 3
thrice = scaled(y)

settings, grown, mixed = {"k": 3}, np.ones(1, "f"), np.arange(4, dtype="f")
product = y * settings["k"] * grown * mixed
settings["k"] = 7
grown *= 4
np.random.RandomState(1).shuffle(mixed)

layer = Counting()
first = layer(y)
second = layer(first)

parts = [y]
alias = parts
few = tf.add_n(parts)
parts.append(y * 2)
train = tf.train.GradientDescentOptimizer(0.01).minimize(tf.add_n(alias))

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    feed = {x: [[1.0, 2.0], [3.0, 5.0]]}
    show("globals", *sess.run([twice, thrice, product], feed))
    show("object", sess.run(first, feed), sess.run(second, feed), layer.calls)
    show("list", sess.run([few, train], feed)[0], sess.run(w))
