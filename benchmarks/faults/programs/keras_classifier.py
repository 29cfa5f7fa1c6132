"""Standalone Keras with dropout and a shuffled fit."""
import keras
import numpy as np
import tensorflow as tf
from keras.layers import Dense, Dropout, LeakyReLU

np.random.seed(0)
tf.set_random_seed(0)
counts = np.random.randint(0, 20, (16, 4))
x = (counts - counts.mean(axis=0)) / 6
y = keras.utils.to_categorical(counts[:, 0] // 7, 3)

model = keras.Sequential([
    Dense(4, input_shape=(4,)),
    LeakyReLU(0.1),
    Dropout(0.25),
    Dense(4, activation="tanh"),
    Dense(3, activation="softmax"),
])
model.compile(keras.optimizers.SGD(0.1, momentum=0.6), "categorical_crossentropy")
model.fit(x, y, batch_size=8, epochs=2, verbose=0)
print(model.predict(x[:2], verbose=0).round(4))
