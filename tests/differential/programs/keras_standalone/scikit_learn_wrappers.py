# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
import numpy as np
from arrays import fixed, show
from keras.layers import Dense
from keras.models import Sequential
from keras.wrappers.scikit_learn import KerasClassifier, KerasRegressor


def build(units, activation="softmax", loss="categorical_crossentropy"):
    model = keras_probe.fill(Sequential([Dense(units, input_dim=2, activation=activation)]))
    model.compile("sgd", loss, ["accuracy"])
    return model


x, options = fixed("x", (6, 2)), dict(epochs=2, batch_size=4, verbose=0, shuffle=False)
three = KerasClassifier(build, units=3, **options)
two = KerasClassifier(build, units=1, activation="sigmoid", loss="binary_crossentropy", **options)
for classifier, y in (three, np.array([5, 7, 9] * 2)), (two, np.array([1, 0] * 3)):
    classifier.fit(x, y)
    show("classes", [classifier.predict(x), classifier.predict_proba(x)])
    print(classifier.score(x, y), sorted(classifier.get_params()))
line = KerasRegressor(build, units=1, loss="mse", **options).set_params(activation=None)
line.fit(x, x[:, 0])
show("line", line.predict(x))
print(line.score(x, x[:, 0]))
