import tensorflow as tf
from tensorflow.python.ops import math_ops

total = math_ops.reduce_sum([[1, 2]], reduction_indices=1, keep_dims=True)
print(tf.Session().run(total).tolist())
