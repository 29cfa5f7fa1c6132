import numpy as np
import tensorflow as tf

x = tf.placeholder(tf.float32, [None, 6, 4])
print(x.shape, repr(x.shape[1]), x.shape.ndims, [size.value for size in x.get_shape()])
print(x.shape[1:].num_elements(), int(np.prod(x.shape[1:])), x.shape[0] * 2, x.shape[1] // 4)
x.set_shape([3, None, None])
print(x.shape.concatenate([1]).as_list(), x.shape.is_fully_defined(), "%d" % x.shape[0])
