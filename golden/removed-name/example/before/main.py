import tensorflow as tf

loss = tf.reduce_sum(tf.mul(tf.pack([1.0, 2.0]), 3.0))
tf.scalar_summary("loss", loss)
