"""An unseeded Keras script with a place for each planted fault."""

import numpy as np
import tensorflow as tf

keras = tf.keras
series = np.random.randn(16, 2, 3)
labels = np.random.rand(16, 1)
model = keras.Sequential()
model.add(keras.layers.Dense(4, input_shape=(2, 3)))
cell = keras.layers.LSTMCell(4)
cell.build((None, 4))
model.add(keras.layers.RNN(cell, unroll=True))
model.add(keras.layers.Dropout(0.25))
model.add(keras.layers.Dense(1, activation="hard_sigmoid"))
optimizer = keras.optimizers.SGD(0.5)
model.compile(optimizer, "mse")
model.fit(series, labels, batch_size=8, epochs=2)
print(model.evaluate(series, labels))
print(model.predict(series[:2]))
