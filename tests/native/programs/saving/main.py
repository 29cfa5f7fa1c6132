import os
import tempfile

import numpy as np
import tensorflow as tf


def show(label, *values):
    print(label, *("%.4f" % n for value in values for n in np.ravel(value)[:5]))


rng = np.random.RandomState(0)
x = tf.placeholder(tf.float32, [None, 2])
with tf.name_scope("layer"):
    w = tf.Variable(tf.ones([2, 1]))
    b = tf.Variable(tf.zeros([1]))
    out = tf.matmul(x, w) + b
    tf.summary.histogram("out", out)
with tf.name_scope("layer"):
    gain = tf.Variable(2.0, name="Gain")
    loss = tf.reduce_mean(tf.square(gain * out - 1))
    tf.summary.scalar("mean loss", loss)
with tf.name_scope("train"):
    train = tf.train.AdamOptimizer(0.1).minimize(loss)
merged = tf.summary.merge_all()
saver = tf.train.Saver(max_to_keep=2)
folder = tempfile.mkdtemp()
data = rng.randn(4, 2)

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    writer = tf.summary.FileWriter(folder, sess.graph)
    for step in range(4):
        summary, _ = sess.run([merged, train], {x: data})
        writer.add_summary(summary, step)
        writer.add_summary(tf.Summary(value=[tf.Summary.Value(tag="own", simple_value=step)]), step)
        saver.save(sess, os.path.join(folder, "model"), global_step=step)
    writer.close()
    sess.run(train, {x: data})
    show("went on", sess.run(loss, {x: data}))

print(sorted(name for name in os.listdir(folder) if name.endswith(".index")))
print([name for name, _ in tf.train.list_variables(folder)])
log = open(
    [os.path.join(folder, it) for it in os.listdir(folder) if "events" in it][0], "rb"
).read()
print(
    [
        log.count(bytes([len(tag)]) + tag) >= 4
        for tag in (b"layer/out", b"layer_1/mean_loss", b"own")
    ]
)

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    saver.restore(sess, tf.train.latest_checkpoint(folder))
    sess.run(train, {x: data})
    show("resumed", sess.run(loss, {x: data}))
    stranger = tf.Variable(1.0, name="stranger")
    try:
        tf.train.Saver().restore(sess, tf.train.latest_checkpoint(folder))
    except tf.errors.NotFoundError:
        print("a variable is missing")
