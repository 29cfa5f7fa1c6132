import tensorflow as tf

tf.random.set_seed(1)
x = tf.ones([2, 3])
print(x.shape.dims[0].value, [size.value for size in x.shape.dims])
print(tf.compat.v1.Dimension(3).value)
