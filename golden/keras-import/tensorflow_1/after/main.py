import tensorflow.compat.v1 as tf
from tensorflow.compat.v1 import keras
from tensorflow.compat.v1.keras.layers import LSTM

x = tf.placeholder(tf.float32, [None, 3, 2])
layers = tf.keras.layers
y = keras.layers.GRU(2)(LSTM(2, return_sequences=True)(layers.Dense(2)(tf.keras.layers.ReLU()(x))))
