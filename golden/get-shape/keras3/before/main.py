import keras
import tensorflow as tf

inputs = keras.Input((4, 3))
hidden = keras.layers.Dense(2)(keras.ops.relu(inputs))
print(hidden.get_shape().as_list(), hidden.get_shape().ndims, inputs.get_shape()[-1])
shape = hidden.get_shape()
print(shape[1:].num_elements())
print(tf.ones([2]).get_shape().as_list())
