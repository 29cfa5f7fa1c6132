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
slim = tf.contrib.slim


def tower(x, training, reuse=False):
    with tf.variable_scope("tower", reuse=reuse):
        x = tf.layers.conv2d(x, 2, 3, padding="same", kernel_regularizer=slim.l2_regularizer(0.1))
        x = tf.layers.batch_normalization(x, training=training, momentum=0.6)
        x = tf.layers.conv2d_transpose(tf.nn.leaky_relu(x), 1, 2, 2)
        x = tf.layers.average_pooling2d(x, 3, 2, "same")
        x = tf.layers.dense(tf.layers.flatten(x), 4, tf.tanh)
        return tf.layers.dense(x, 3)


def head(x, training):
    with slim.arg_scope(
        [slim.conv2d],
        normalizer_fn=slim.batch_norm,
        normalizer_params={"is_training": training, "scale": True, "decay": 0.7},
    ):
        x = slim.repeat(x, 2, slim.conv2d, 2, [2, 2], scope="block")
        x = slim.conv2d_transpose(slim.max_pool2d(x, 2), 2, 3, stride=2)
    x = slim.fully_connected(slim.flatten(x), 3, activation_fn=None)
    x = slim.batch_norm(x, is_training=training, decay=0.5)
    return tf.contrib.layers.layer_norm(x)


left = tf.placeholder(tf.float32, [None, 4, 4, 1])
right = tf.placeholder(tf.float32, [None, 4, 4, 1])
labels = tf.placeholder(tf.int32, [None])
training = tf.placeholder(tf.bool)
logits = tower(left, training) - tower(right, training, reuse=True) + head(left, training)
hot = tf.one_hot(labels, 3)
parts = [
    tf.losses.softmax_cross_entropy(hot, logits, label_smoothing=0.1),
    tf.losses.sigmoid_cross_entropy(hot, logits, weights=hot),
    tf.losses.huber_loss(hot, logits, delta=0.3),
    tf.losses.log_loss(hot, tf.sigmoid(logits)),
    tf.losses.absolute_difference(hot, logits),
]
loss = tf.add_n(parts) + tf.losses.get_regularization_loss()
with tf.control_dependencies(tf.get_collection(tf.GraphKeys.UPDATE_OPS)):
    train = tf.train.GradientDescentOptimizer(0.02).minimize(loss)

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    start_by_name(sess)
    feed = {
        left: rng.rand(4, 4, 4, 1),
        right: rng.rand(4, 4, 4, 1),
        labels: [0, 1, 2, 1],
        training: True,
    }
    for _ in range(3):
        feed[training] = True
        show("training", sess.run([train, parts], feed)[1])
        feed[training] = False
        show("inference", sess.run(loss, feed))
