import tensorflow as tf

tf.compat.v1.disable_eager_execution()
x = tf.compat.v1.placeholder(tf.float32, [None, 3])
print(tf.compat.dimension_value(x.shape[1]), [tf.compat.dimension_value(size) for size in x.get_shape()])
