import tensorflow as tf

with tf.GradientTape() as tape:
    loss = tf.nn.dropout(tf.ones([2]), 0.1)
