import tensorflow.compat.v1 as tf

with tf.Graph().as_default():
    print(tf.nn.dropout(tf.ones([2]), 1.0).shape[0].value)
