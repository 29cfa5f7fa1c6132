# interpreter: TFCODEMOD_KERAS23_PYTHON
import keras_probe
import numpy as np
import tensorflow as tf
from arrays import fixed, show
from keras.layers import GRU, LSTM, BatchNormalization, Dense, Embedding
from keras.models import Sequential
from keras.optimizers import SGD, Adadelta

keras_probe.stop_races()
tf.reset_default_graph()
for optimizer in SGD(0.1, 0.5, True), Adadelta(learning_rate=0.5):
    model = Sequential([Embedding(4, 2, mask_zero=True), LSTM(2, return_sequences=True)])
    for layer in GRU(2), BatchNormalization(), Dense(1):
        model.add(layer)
    keras_probe.fill(model).compile(optimizer, "mse", ["accuracy"])
    words = np.array([[1, 2, 0], [3, 1, 1], [2, 0, 0]])
    log = model.fit(words, fixed("y", (3, 1)), 3, 2, verbose=0, shuffle=False)
    print(sorted(log.history), *log.history["loss"], [layer.name for layer in model.layers])
    show("output", model.predict(words))
