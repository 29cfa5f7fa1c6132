import keras_probe
import tensorflow as tf
import tensorflow.contrib.keras as kr
from arrays import show
from tensorflow.contrib.keras.api.keras.layers import Dense

show("padded", kr.preprocessing.sequence.pad_sequences([[1], [2, 3]], 3))
show("labels", kr.utils.to_categorical([1, 0], num_classes=2))
keras_probe.predict(keras_probe.fill(tf.contrib.keras.models.Sequential([Dense(1, input_dim=2)])))
