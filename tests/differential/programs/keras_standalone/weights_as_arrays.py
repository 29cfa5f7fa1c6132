# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
import numpy as np
from keras.layers import Dense
from keras.models import Sequential

model = keras_probe.fill(Sequential([Dense(2, input_dim=3)]))
start = model.get_weights()
halves = [np.copy(weight) / 2 for weight in start]
steps = []
for old, new in zip(start, halves):
    steps.append(new - 3 * old)
model.set_weights(np.array(halves) + np.asarray(steps))
keras_probe.predict(model)
model.set_weights(np.mean([start, model.get_weights()], axis=0))
keras_probe.predict(model)
model.set_weights(np.subtract(np.multiply(start, 4), steps))
keras_probe.predict(model)
