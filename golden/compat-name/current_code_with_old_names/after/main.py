import tensorflow as tf
from tensorflow.compat.v1 import log

tf.random.set_seed(1)
x = tf.Variable([1.0, 2.0])
with tf.GradientTape() as tape:
    y = tf.compat.v1.reduce_sum(log(x) * tf.compat.v1.to_float(2), keep_dims=True)
    y = tf.nn.dropout(y, 0.0) + tf.compat.v1.nn.dropout(y, keep_prob=1.0)
print(tape.gradient(y, x).numpy().tolist())
