import tensorflow as tf

x = tf.placeholder(tf.float32)
print(isinstance(x, tf.Tensor), not isinstance(3, tf.Tensor))
