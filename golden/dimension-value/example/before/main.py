import tensorflow as tf

tf.compat.v1.disable_eager_execution()
x = tf.compat.v1.placeholder(tf.float32, [None, 3])
print(x.shape[1].value, [size.value for size in x.get_shape()])
