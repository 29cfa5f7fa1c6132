"""A shuffled dataset, a decaying rate and clipped gradients."""
import numpy as np
import tensorflow as tf

np.random.seed(0)
tf.set_random_seed(0)
rows = np.random.randint(0, 9, (12, 3))
features = (rows / 4).astype("float32")
labels = (rows.sum(axis=1) // 5).astype("float32")

dataset = tf.data.Dataset.from_tensor_slices((features, labels)).shuffle(12).batch(4).repeat(2)
x, y = dataset.make_one_shot_iterator().get_next()
w = tf.Variable(tf.random_normal([3], stddev=0.5), name="w")
loss = tf.losses.huber_loss(y, tf.reduce_sum(x * w, axis=1), delta=0.5)
step = tf.train.get_or_create_global_step()
rate = tf.train.exponential_decay(0.2, step, 2, 0.7, staircase=True)
gradient = tf.clip_by_norm(tf.gradients(loss, w)[0], 0.6)
train = tf.train.GradientDescentOptimizer(rate).apply_gradients([(gradient, w)], step)

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for _ in range(6):
        print("loss %.3f" % session.run([loss, train])[0])
