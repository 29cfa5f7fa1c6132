# pins: tensorflow==1.15.5 keras==2.2.4
import numpy as np
import keras_probe
from arrays import fixed
from keras.layers import Dense, SimpleRNN
from keras.layers.embeddings import Embedding
from keras.layers.wrappers import TimeDistributed
from keras.models import Sequential

keras_probe.stop_races()

model = Sequential()
model.add(Embedding(5, 2, mask_zero=True, input_length=3))
model.add(SimpleRNN(2, return_sequences=True))
model.add(TimeDistributed(Dense(1)))
keras_probe.fill(model).compile("sgd", "mse")
words, labels = np.array([[1, 2, 0], [3, 0, 0]]), fixed("y", (2, 3, 1))
print(model.train_on_batch(words, labels), model.test_on_batch(words, labels))

plain = keras_probe.fill(Sequential([Dense(1, input_dim=2)]))
plain.compile("sgd", "mse")
weights = np.array([2.0, 0.0, 1.0, 0.0])
print(plain.train_on_batch(fixed("x", (4, 2)), fixed("y", (4, 1)), sample_weight=weights))
