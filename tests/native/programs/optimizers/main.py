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
ids = tf.placeholder(tf.int32, [None])
table = tf.Variable(rng.randn(5, 3), dtype=tf.float32, name="table")
scale = tf.Variable([1.0, 2.0, 3.0], name="scale")
step = tf.train.get_or_create_global_step()
loss = tf.reduce_sum(tf.square(tf.nn.embedding_lookup(table, ids) * scale - 0.5))
rate = tf.train.piecewise_constant(step, [3, 8], [0.02, 0.01, 0.004])
descent = tf.train.GradientDescentOptimizer(rate).minimize(loss, step)
momentum = tf.train.MomentumOptimizer(rate, 0.8, use_nesterov=True).minimize(loss, step)
adam = tf.train.AdamOptimizer(0.05, beta2=0.9).minimize(loss)
centered = tf.train.RMSPropOptimizer(0.05, momentum=0.5, centered=True).minimize(loss)
with tf.variable_scope("late"):
    adagrad = tf.train.AdagradOptimizer(0.1).minimize(loss, var_list=[table])
    again = tf.train.AdamOptimizer(0.05).minimize(loss, var_list=[scale])
adadelta = tf.train.AdadeltaOptimizer(5.0).minimize(loss)
ftrl = tf.train.FtrlOptimizer(0.3, l1_regularization_strength=0.01).minimize(loss)
saver = tf.train.Saver()

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    start_by_name(sess)
    for batch in [0, 0, 1], [2, 4, 4], [1, 3, 0]:
        feed = {ids: batch}
        sess.run(descent, feed)
        sess.run(momentum, feed)
        show("plain", sess.run(table)[:, 0], sess.run(step))
        sess.run(adam, feed)
        sess.run(centered, feed)
        sess.run(adagrad, feed)
        show("adaptive", sess.run(table)[:, 0])
        sess.run(again, feed)
        sess.run(adadelta, feed)
        sess.run(ftrl, feed)
        show("all", sess.run(table)[:, 0], scale.eval())
