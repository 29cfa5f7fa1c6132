import tensorflow as tf

fed = tf.placeholder(tf.float32, [2]) * 2
doubled = tf.ones([2]) * 2
with tf.Session() as session:
    fed.SerializeToString()
doubled.SerializeToString()
tf.data.Dataset.range(3).map(lambda n: n.SerializeToString())
