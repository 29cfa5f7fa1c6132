import tensorflow as tf

x = tf.placeholder(tf.float32)
print(type(x) == tf.Tensor, type(3) is not tf.Tensor)
