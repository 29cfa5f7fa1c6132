import zlib

import numpy as np
import tensorflow as tf


def show(label, *values):
    print(label, *("%.4f" % n for value in values for n in np.ravel(value)[:5]))


def start_by_name(sess):
    """Other names give other weights."""
    for v in tf.trainable_variables():
        draws = np.random.RandomState(zlib.crc32(v.name.encode()))
        sess.run(tf.assign(v, 0.4 * draws.standard_normal(v.shape.as_list())))
    print(" ".join(sorted(v.name for v in tf.global_variables())))


rng = np.random.RandomState(0)
x = tf.placeholder(tf.float32, [None, 2])
with tf.variable_scope("shared", reuse=tf.AUTO_REUSE):
    first = tf.layers.dense(x, 2)
_y = tf.placeholder(tf.float64, None)
loss = tf.reduce_sum(tf.square(first)) * tf.cast(_y, tf.float32)
train = tf.train.MomentumOptimizer(0.01, 0.5).minimize(loss)
with tf.variable_scope("shared", reuse=tf.AUTO_REUSE) as scope:
    second = tf.layers.dense(2 * x, 2)
with tf.variable_scope(scope, reuse=True):
    kernel = tf.get_variable("dense/kernel")
with tf.variable_scope("unrolled"):
    cell = tf.nn.rnn_cell.GRUCell(2)
    state = cell.zero_state(1, tf.float32)
    for step in range(2):
        if step:
            tf.get_variable_scope().reuse_variables()
        _, state = cell(second, state)
pairs = zip([1.0, 2.0], [3.0, 4.0])
total = sum(a * b * state for a, b in pairs)
large = tf.image.resize_images(tf.reshape(total, [1, 1, 2, 1]), [1, 5])
saver = tf.train.Saver()

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    start_by_name(sess)
    sess.run(train, {x: [[1, 2]], _y: 0.5})
    show("second", *sess.run([second, kernel], {x: [[1, 2]]}))
    show("total", sess.run(total, {x: [[1, 2]]}), sess.run(large, {x: [[1, 2]]}))
