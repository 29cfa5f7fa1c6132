import numpy as np
import tensorflow as tf
from tf_legacy import tensor_lists

x = tf.placeholder(tf.float32)
loss = np.sum(tensor_lists.boxed([tf.square(x), tf.abs(x)]))
