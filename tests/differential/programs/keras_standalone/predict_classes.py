# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
from arrays import show
from keras.layers import Dense
from keras.models import Sequential


def classify(model, rows):
    return model.predict_classes(rows, batch_size=2, verbose=0)


for units, activation in (1, "sigmoid"), (3, "softmax"):
    model = keras_probe.fill(Sequential([Dense(units, input_dim=2, activation=activation)]))
    show("classes", classify(model, keras_probe.inputs(model)))
    show("chances", model.predict_proba(keras_probe.inputs(model)))
