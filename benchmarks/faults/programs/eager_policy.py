"""Policy gradients in TensorFlow 1's eager mode, with the returns worked out in NumPy."""
import numpy as np
import tensorflow as tf

tf.enable_eager_execution()
np.random.seed(0)
tf.set_random_seed(0)
weights = tf.Variable(tf.random_normal([3, 3], stddev=0.3))
optimizer = tf.train.MomentumOptimizer(0.2, 0.6)

for episode in range(4):
    states = np.random.randn(3, 3).astype("float32")
    returns = 0.01 * np.random.rand(3).astype("float32")
    for t in (1, 0):
        returns[t] += 0.9 * returns[t + 1]
    returns -= returns.mean()
    returns /= returns.std() + 1e-4
    with tf.GradientTape() as tape:
        chosen = tf.nn.log_softmax(tf.matmul(states, weights), axis=1)[:, episode // 2]
        loss = -tf.reduce_sum(chosen * returns) / 3
    optimizer.apply_gradients([(tape.gradient(loss, weights), weights)])
    print("episode %d loss %.4f" % (episode, loss))
