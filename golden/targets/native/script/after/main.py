"""Tells two clouds of points apart."""
# tfcodemod: converted (native)
import numpy as np
import tensorflow as tf
import keras

rng = np.random.RandomState(4)
points = rng.randn(20, 2)
sides = (points.sum(axis=1) > 0).astype(int)

x = tf.TensorSpec([None, 2], tf.float32)
side = tf.TensorSpec([None], tf.int64)

# One hidden layer
start = tf.constant_initializer(rng.randn(2, 3))
hidden_layer = keras.layers.Dense(3, tf.tanh, kernel_initializer=start)
w = tf.Variable(tf.zeros([3, 2]))


def compute_logits(x):
    hidden = hidden_layer(x)
    return tf.matmul(hidden, w)


optimizer = keras.optimizers.Adam(0.1, epsilon=1e-8)


@tf.function(input_signature=[x, side])
def train(x, side):
    with tf.GradientTape() as tape:
        logits = compute_logits(x)

        loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(labels=side, logits=logits))
    trainable = tape.watched_variables()
    gradients = tape.gradient(loss, trainable)
    with tf.control_dependencies([loss]):
        optimizer.apply_gradients(zip(gradients, trainable))
    return loss


@tf.function(input_signature=[x, side])
def eval_accuracy(x, side):
    logits = compute_logits(x)
    return tf.reduce_mean(tf.cast(tf.equal(tf.argmax(logits, 1), side), tf.float32))


for step in range(4):
    value = train(x=points, side=sides).numpy()
    print("loss %.2f" % value)  # before the update
print("accuracy %.2f" % eval_accuracy(x=points, side=sides).numpy())
