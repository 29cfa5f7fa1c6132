import numpy as np
import tensorflow as tf

from sizes import width_of

x = tf.placeholder(tf.float32, [None, 3])
w = tf.get_variable("w", [3, 2])
sparse = tf.SparseTensor([[0, 0]], [1.0], [4, 5])
keras_input = tf.keras.Input((7,))
print(x.get_shape().as_list(), w.get_shape().as_list(), sparse.get_shape().as_list())
print(keras_input.get_shape().as_list(), width_of(tf.matmul(x, w)))
rows = np.zeros(6)
rows = tf.reshape(rows, [2, 3])
print((rows
       .get_shape()
       .as_list()))
