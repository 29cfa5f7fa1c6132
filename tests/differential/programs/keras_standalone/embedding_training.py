# pins: tensorflow==1.15.5 keras==2.2.4
import numpy as np
import keras_probe
from arrays import fixed, show
from keras.constraints import unitnorm
from keras.layers import Embedding, Flatten
from keras.models import Sequential
from keras.optimizers import SGD

keras_probe.stop_races()

for optimizer, constraint in [("adam", None), (SGD(0.1, 0.9), None), ("rmsprop", unitnorm(axis=1))]:
    model = Sequential([Embedding(3, 2, input_length=1, embeddings_constraint=constraint)])
    model.add(Flatten())
    keras_probe.fill(model).compile(optimizer, "mse")
    for words in [[0], [0]], [[1], [2]], [[0], [2]]:
        model.train_on_batch(np.array(words), fixed("y", (2, 2)))
    show("table", model.get_weights())
