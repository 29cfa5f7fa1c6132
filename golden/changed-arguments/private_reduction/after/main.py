import tensorflow as tf
from tensorflow.python.ops import math_ops

total = math_ops.reduce_sum([[1, 2]], axis=1, keepdims=True)
print(tf.Session().run(total).tolist())
