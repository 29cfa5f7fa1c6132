"""An Estimator with a model function of its own."""
import numpy as np
import tensorflow as tf

np.random.seed(0)
x = (np.random.randint(0, 9, (8, 3)) / 4).astype("float32")
y = x.max(axis=1, keepdims=True)


def model(features, labels, mode):
    guess = tf.layers.dense(tf.nn.leaky_relu(features - 0.8, alpha=0.4), 1)
    loss = tf.losses.huber_loss(labels, guess, delta=0.7)
    optimizer = tf.train.MomentumOptimizer(0.1, 0.5, use_nesterov=True)
    train = optimizer.minimize(loss, tf.train.get_global_step())
    return tf.estimator.EstimatorSpec(mode, loss=loss, train_op=train)


def batches():
    return tf.data.Dataset.from_tensor_slices((x, y)).batch(4)


settings = tf.estimator.RunConfig(tf_random_seed=0)
estimator = tf.estimator.Estimator(model, config=settings)
estimator.train(batches)
print("loss %.4f" % estimator.evaluate(batches)["loss"])
