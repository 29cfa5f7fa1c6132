import keras_probe
import tensorflow as tf
from tensorflow.python import keras
from tensorflow.python.keras import backend as K
from tensorflow.python.keras.layers import LSTM, BatchNormalization
from tensorflow.python.keras.layers.core import Dense
from tensorflow.python.keras.optimizers import Adam
from tensorflow.python.keras.utils import tf_utils

tf.reset_default_graph()
model = keras.models.Sequential([LSTM(2, input_shape=(3, 2)), BatchNormalization(), Dense(1)])
keras_probe.fill(model).compile(Adam(lr=0.1), "mse")
keras_probe.train(model)
print(K.int_shape(model.output), tf_utils.is_symbolic_tensor(model.output))
