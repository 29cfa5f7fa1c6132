"""Tells two clouds of points apart."""
import numpy as np
import tensorflow as tf

rng = np.random.RandomState(4)
points = rng.randn(20, 2)
sides = (points.sum(axis=1) > 0).astype(int)

x = tf.placeholder(tf.float32, [None, 2])
side = tf.placeholder(tf.int64, [None])

# One hidden layer
start = tf.constant_initializer(rng.randn(2, 3))
hidden = tf.layers.dense(x, 3, tf.tanh, kernel_initializer=start)
w = tf.Variable(tf.zeros([3, 2]))
logits = tf.matmul(hidden, w)

loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(labels=side, logits=logits))
train = tf.train.AdamOptimizer(0.1).minimize(loss)
accuracy = tf.reduce_mean(tf.to_float(tf.equal(tf.argmax(logits, 1), side)))

# Launch the graph
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for step in range(4):
        _, value = sess.run([train, loss], feed_dict={x: points, side: sides})
        print("loss %.2f" % value)  # before the update
    print("accuracy %.2f" % accuracy.eval({x: points, side: sides}))
