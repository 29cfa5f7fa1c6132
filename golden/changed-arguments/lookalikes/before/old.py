import tensorflow as tf

x = tf.placeholder(tf.float32, [None, 4])
tf.cond(x > 0, lambda: x, lambda: -x, True)
tf.concat(values=[x, x], axis=0)
tf.reduce_sum(x, reduction_indices=1, keep_dims=True)
if tf.__version__ < "1":
    tf.concat(concat_dim=0, values=[x, x])
