# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
import numpy as np
from keras.layers import Dense
from keras.models import Sequential

for loss in [
    "binary_crossentropy",
    "categorical_crossentropy",
    "hinge",
    "kullback_leibler_divergence",
    "logcosh",
    "mape",
    "poisson",
]:
    model = keras_probe.fill(Sequential([Dense(2, input_dim=2, activation="softmax")]))
    model.compile("sgd", loss)
    print(loss)
    keras_probe.train(model, steps=1)
model.compile("sgd", loss="cosine_proximity")
keras_probe.train(model, steps=1)
margin = keras_probe.fill(Sequential([Dense(1, input_dim=2)]))
margin.compile("sgd", "hinge", ["accuracy"])
rows, labels = np.linspace(-9, 9, 12).reshape(6, 2), np.array([0, 1, 0, 1, 1, 1])
print("%.3f %.3f" % tuple(margin.evaluate(rows, labels, verbose=0)))
