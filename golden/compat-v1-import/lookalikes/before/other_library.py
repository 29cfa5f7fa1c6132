import transforms as tf

tf.placeholder(tf.Session())
