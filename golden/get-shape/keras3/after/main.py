import keras
import tensorflow as tf

inputs = keras.Input((4, 3))
hidden = keras.layers.Dense(2)(keras.ops.relu(inputs))
print(list(hidden.shape), len(hidden.shape), inputs.shape[-1])
shape = tf.TensorShape(hidden.shape)
print(shape[1:].num_elements())
print(tf.ones([2]).get_shape().as_list())
