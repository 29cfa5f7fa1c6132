import itertools

import keras_probe
from arrays import show
from keras.layers import LSTM
from keras.models import Sequential

model = Sequential([LSTM(output_dim=2, input_dim=2, input_length=3, inner_activation="sigmoid")])
keras_probe.fill(model).compile("sgd", "mse")
data = keras_probe.inputs(model), keras_probe.targets(model)
model.fit(data[0], data[1], nb_epoch=2, shuffle=False, verbose=0)
batches = (pair for pair in itertools.repeat(data))
model.fit_generator(batches, samples_per_epoch=2, nb_epoch=2, verbose=0, max_q_size=2)
show("weights", model.get_weights())
