import numpy as np
import tensorflow as tf

start = np.random.randn(784, 10).astype(np.float32) / np.sqrt(784)
logits = tf.matmul(tf.placeholder(tf.float32), tf.Variable(start))
