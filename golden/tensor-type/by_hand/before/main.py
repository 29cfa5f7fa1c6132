import tensorflow as tf

x = tf.placeholder(tf.float32)
print(type(x) in (tf.Tensor, tf.Variable), x.__class__ == tf.Tensor)
