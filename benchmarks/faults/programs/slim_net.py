"""slim's layers and weight decay. Its result goes through TensorFlow's logger."""
import numpy as np
import tensorflow as tf

slim = tf.contrib.slim
tf.logging.set_verbosity(tf.logging.INFO)
np.random.seed(0)
tf.set_random_seed(0)
images = tf.constant(np.random.randint(0, 256, (4, 6, 6, 2)) / 128, tf.float32)
labels = tf.one_hot(np.arange(4) // 2, 2)

with slim.arg_scope([slim.conv2d], weights_regularizer=slim.l2_regularizer(0.05)):
    net = slim.conv2d(images, 3, [3, 3], padding="VALID")
    net = slim.dropout(slim.max_pool2d(net, [2, 2], stride=1), keep_prob=0.7)
logits = slim.fully_connected(tf.reduce_mean(net, axis=[1, 2]), 2, activation_fn=None)
tf.losses.softmax_cross_entropy(labels, logits, label_smoothing=0.1)
loss = tf.losses.get_total_loss()
train = tf.train.MomentumOptimizer(0.1, 0.7).minimize(loss)

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for step in range(4):
        tf.logging.info("step %d: loss %.4f", step, session.run([loss, train])[0])
