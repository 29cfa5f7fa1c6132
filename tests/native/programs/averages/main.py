import numpy as np
import tensorflow as tf


def show(label, *values):
    print(label, *("%.4f" % n for value in values for n in np.ravel(value)[:5]))


rng = np.random.RandomState(0)


def normalise(x, training):
    mean, variance = tf.nn.moments(x, [0])
    ema = tf.train.ExponentialMovingAverage(0.5)

    def update():
        moved = ema.apply([mean, variance])
        with tf.control_dependencies([moved]):
            return tf.identity(mean), tf.identity(variance)

    mean, variance = tf.cond(training, update, lambda: (ema.average(mean), ema.average(variance)))
    return tf.nn.batch_normalization(x, mean, variance, None, None, 1e-3)


x = tf.placeholder(tf.float32, [None, 2])
labels = tf.placeholder(tf.int64, [None])
training = tf.placeholder(tf.bool, [])
w = tf.Variable(rng.randn(2, 2), dtype=tf.float32, name="w")
step = tf.Variable(0, trainable=False)
logits = normalise(tf.matmul(x, w), training)
policy = tf.distributions.Normal(logits, tf.nn.softplus(logits) + 0.5)
choice = tf.distributions.Categorical(logits)
loss = -tf.reduce_mean(policy.log_prob(x) + policy.entropy()) - tf.reduce_mean(
    choice.log_prob(labels) + choice.entropy()
)
loss += tf.reduce_mean(tf.distributions.kl_divergence(policy, tf.distributions.Normal(0.0, 1.0)))
descend = tf.train.GradientDescentOptimizer(0.1).minimize(loss, step)
slow = tf.train.ExponentialMovingAverage(0.9, step)
with tf.control_dependencies([descend]):
    train = slow.apply([w])
hits = tf.metrics.accuracy(labels, tf.argmax(logits, 1))[1]
count = tf.while_loop(lambda n: n < tf.shape(x)[0], lambda n: n + 2, [0])
rows = tf.where(labels > 0, x, -x)
counter = tf.Variable(1)
doubled = tf.assign(counter, counter * 2)

with tf.Session() as sess:
    sess.run(tf.group(tf.global_variables_initializer(), tf.local_variables_initializer()))
    for _ in range(3):
        data, wanted = rng.randn(2, 2), [0.0, 1.0]
        sess.run(train, {x: data, labels: wanted, training: True})
        show(
            "after",
            *sess.run([loss, hits, count, rows], {x: data, labels: wanted, training: False}),
        )
        show("averages", sess.run(slow.average(w)), sess.run(doubled), sess.run(tf.div(counter, 3)))
