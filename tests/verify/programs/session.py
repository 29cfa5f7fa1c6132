import numpy as np
import tensorflow as tf

rng = np.random.RandomState(0)
x = tf.placeholder(tf.float32, [None, 4])
hidden = tf.nn.dropout(tf.layers.dense(x, 4, tf.tanh, name="first"), 0.75)
output = tf.layers.dense(hidden, 4, name="second")
scale = tf.Variable(tf.truncated_normal([4], stddev=0.5), name="scale")
loss = tf.reduce_mean(tf.square(output * scale - x))
train = tf.train.AdamOptimizer(0.05).minimize(loss, tf.train.get_or_create_global_step())

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for step in range(4):
        print("loss %.4f" % session.run([loss, train], {x: rng.randn(6, 4)})[0])
