import tensorflow as tf

y = tf.placeholder(tf.float32) * 2
