import tensorflow as tf
from tensorflow import log

tf.random.set_seed(1)
x = tf.Variable([1.0, 2.0])
with tf.GradientTape() as tape:
    y = tf.reduce_sum(log(x) * tf.to_float(2), keep_dims=True)
    y = tf.nn.dropout(y, 0.0) + tf.nn.dropout(y, keep_prob=1.0)
print(tape.gradient(y, x).numpy().tolist())
