import numpy as np
import tensorflow as tf


def show(label, *values):
    print(label, *("%.4f" % n for value in values for n in np.ravel(value)[:5]))


rng = np.random.RandomState(0)
x = tf.placeholder(tf.float32, [None, 4, 4, 1])
rate = tf.placeholder(tf.float32, [])
training = tf.placeholder_with_default(False, [])
start = tf.constant_initializer(rng.randn(2, 2, 1, 2))
net = tf.layers.conv2d(x, 2, 2, padding="SAME", activation=tf.nn.relu, kernel_initializer=start)
net = tf.layers.batch_normalization(net, momentum=0.5, training=training)
net = tf.layers.conv2d_transpose(net, 1, 3, 2, kernel_initializer=tf.constant_initializer(0.1))
out = tf.layers.dense(
    tf.layers.flatten(net), 2, kernel_initializer=tf.constant_initializer(0.1 * rng.randn(81, 2))
)
loss = tf.reduce_mean(tf.square(out - 1))
updates = tf.get_collection(tf.GraphKeys.UPDATE_OPS)
momentum = tf.train.MomentumOptimizer(0.01, 0.9).minimize(loss)
adagrad = tf.train.AdagradOptimizer(rate).minimize(loss)
adadelta = tf.train.AdadeltaOptimizer(1).minimize(loss)

sess = tf.InteractiveSession()
tf.global_variables_initializer().run()
for turn in range(3):
    data = rng.rand(3, 4, 4, 1)
    sess.run([momentum, updates], {x: data, training: True})
    adagrad.run({x: data, rate: 0.01 / (turn + 1), training: True})
    adadelta.run(feed_dict={x: data})
    show("loss", loss.eval({x: data}), sess.run(tf.argmax(out, 1), {x: data}))
sess.close()
