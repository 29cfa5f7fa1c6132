import keras_probe
import tensorflow as tf
import tensorflow.keras.backend as K
import tensorflow.keras.layers
from tensorflow import keras
from tensorflow.keras import layers as L, Sequential
from tensorflow.keras.layers import GRU

model = Sequential([L.LSTM(2, return_sequences=True, input_shape=(3, 2))])
model.add(keras.layers.GRU(2, return_sequences=True))
model.add(tensorflow.keras.layers.LSTM(2, return_sequences=True))
model.add(GRU(1))
keras_probe.predict(keras_probe.fill(model))
print(isinstance(K.get_session(), tf.Session))
