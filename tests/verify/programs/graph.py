"""An unseeded training script with a place for each planted fault."""

import numpy as np
import tensorflow as tf

images = tf.placeholder(tf.float32, [8, 3, 3, 1])
training = tf.placeholder_with_default(False, [])
large = tf.image.resize_bilinear(images, [5, 5])
shifted = large + 0.1
flat = tf.reshape(shifted, [8, 25])
weights = tf.get_variable("weights", [25, 6], initializer=tf.random_normal_initializer(0, 0.3))
hidden = tf.matmul(flat, weights)
hidden = tf.layers.batch_normalization(hidden, momentum=0.9, training=training)
hidden = tf.nn.leaky_relu(hidden, 0.2)
hidden = tf.nn.dropout(hidden, 0.8)


def accumulate(index, rows):
    rows = rows.write(index, hidden[index] * 2)
    return index + 1, rows


empty = tf.TensorArray(tf.float32, 8, element_shape=[6])
_, rows = tf.while_loop(lambda index, _: index < 8, accumulate, [0, empty])
logits = tf.layers.dense(rows.stack(), 3, name="head")
targets = tf.nn.softmax(logits[::-1])
errors = tf.nn.softmax_cross_entropy_with_logits(labels=targets, logits=logits)
loss = tf.reduce_mean(errors)
optimizer = tf.train.MomentumOptimizer(0.1, 0.9)
with tf.control_dependencies(tf.get_collection(tf.GraphKeys.UPDATE_OPS)):
    train = optimizer.minimize(loss)

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for step in range(5):
        batch = np.random.rand(8, 3, 3, 1)
        _, value = session.run([train, loss], {images: batch / 2, training: True})
        print("step", step, "of epoch", step // 2, "loss", value)
