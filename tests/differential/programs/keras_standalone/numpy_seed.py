# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
import numpy as np
from arrays import fixed, show
from keras.layers import LSTM, Conv1D, Dense, Dropout, Embedding
from keras.models import Sequential

keras_probe.stop_races()
np.random.seed(7)
model = Sequential([Embedding(5, 3, input_length=4), Conv1D(2, 2, kernel_initializer="he_normal")])
for layer in LSTM(2), Dropout(0.5), Dense(1, kernel_initializer="uniform"):
    model.add(layer)
show("initial", model.get_weights())
model.compile("adam", "mse")
words, labels = np.random.randint(5, size=(6, 4)), fixed("y", (6, 1))
log = model.fit(words, labels, 4, 2, 0, validation_data=(words, labels))
print(*log.history["loss"], np.random.randint(1000))
