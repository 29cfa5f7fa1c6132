import tensorflow as tf
from tensorflow import keras
from tensorflow.python.keras.layers.recurrent import LSTM

x = tf.placeholder(tf.float32, [None, 3, 2])
layers = tf.contrib.keras.layers
y = keras.layers.GRU(2)(LSTM(2, return_sequences=True)(layers.Dense(2)(tf.keras.layers.ReLU()(x))))
