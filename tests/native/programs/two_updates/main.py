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
z = tf.placeholder(tf.float32, [None, 2])
real = tf.placeholder(tf.float32, [None, 2])


def generator(z):
    return tf.layers.dense(z, 2, name="generator")


def critic(x):
    with tf.variable_scope("critic", reuse=tf.AUTO_REUSE):
        return tf.layers.dense(tf.layers.dense(x, 3, tf.tanh), 1)


def everything(z, real):
    fake = generator(z)
    return fake, tf.reduce_mean(critic(fake)), tf.reduce_mean(critic(real))


fake, fake_score, real_score = everything(z, real)
between = 0.3 * fake + 0.7 * real
slope = tf.gradients(critic(between), [between])[0]
critic_loss = fake_score - real_score + tf.reduce_mean(tf.square(tf.norm(slope, axis=1) - 1))
targets = tf.nn.softmax(fake)
fake_loss = (
    tf.reduce_mean(tf.nn.softmax_cross_entropy_with_logits(labels=targets, logits=2 * fake))
    - fake_score
)
critic_step = tf.train.GradientDescentOptimizer(0.1).minimize(
    critic_loss, var_list=tf.trainable_variables("critic")
)
fake_step = tf.train.GradientDescentOptimizer(0.1).minimize(
    fake_loss, var_list=tf.trainable_variables("generator")
)
clip = [v.assign(tf.clip_by_value(v, -0.5, 0.5)) for v in tf.trainable_variables("critic")]
noise = tf.random_normal([500])

sess = tf.Session()
sess.run(tf.global_variables_initializer())
start_by_name(sess)
for _ in range(3):
    fetches = {"loss": critic_loss, "step": critic_step}
    show("critic", sess.run(fetches, {z: rng.randn(3, 2), real: rng.randn(3, 2)})["loss"])
    sess.run(clip)
    sess.run(fake_step, {z: rng.randn(3, 2)})
    show("sample", sess.run(fake, {z: [[1, 0]]}))
draws = [sess.run(noise) for _ in range(2)]
print(abs(np.corrcoef(draws)[0, 1]) < 0.3, 0.8 < draws[0].std() < 1.2)
