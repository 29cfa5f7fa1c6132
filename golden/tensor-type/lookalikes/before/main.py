import tensorflow as tf

x = tf.placeholder(tf.float32)
print(isinstance(x, tf.Tensor), type(x) == tf.SparseTensor, issubclass(type(x), tf.Tensor))
