import tensorflow as tf
from tensorflow.python.ops import math_ops

tf.random.set_seed(1)
print(math_ops.square(2.0).numpy())
