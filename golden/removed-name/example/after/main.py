import tensorflow.compat.v1 as tf

loss = tf.reduce_sum(tf.multiply(tf.stack([1.0, 2.0]), 3.0))
tf.summary.scalar("loss", loss)
