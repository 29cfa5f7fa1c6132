import tensorflow as tf

values = tf.math.erfinv(tf.zeros([2, 3]))
print(values.get_shape().as_list())
