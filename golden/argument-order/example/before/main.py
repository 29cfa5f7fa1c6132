import tensorflow as tf

x = tf.placeholder(tf.float32, [None, 4])
labels = tf.placeholder(tf.float32, [None, 8])
logits = tf.concat(1, [x, x])
loss = tf.nn.softmax_cross_entropy_with_logits(logits, labels)
