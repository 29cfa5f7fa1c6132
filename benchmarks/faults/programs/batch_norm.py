"""A bias before a batch norm, under Adam, so that rounding is amplified."""
import numpy as np
import tensorflow as tf

np.random.seed(0)
tf.set_random_seed(0)
points = np.random.randn(16, 5).astype("float32")
classes = np.random.randint(0, 3, 16)

training = tf.placeholder(tf.bool, [])
hidden = tf.layers.dense(tf.constant(points), 8)
hidden = tf.layers.batch_normalization(hidden, momentum=0.7, epsilon=1e-3, training=training)
logits = tf.layers.dense(tf.nn.relu(hidden), 3)
loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(labels=classes, logits=logits))
with tf.control_dependencies(tf.get_collection(tf.GraphKeys.UPDATE_OPS)):
    train = tf.train.AdamOptimizer(0.01, beta1=0.8, epsilon=1e-8).minimize(loss)

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for step in range(8):
        print("loss %.4f" % session.run([loss, train], {training: True})[0])
    print("at inference %.4f" % session.run(loss, {training: False}))
