import tensorflow as tf

logits = tf.layers.dense(tf.placeholder(tf.float32, [None, 784]), 10)
