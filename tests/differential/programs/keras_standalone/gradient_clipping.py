# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
from keras.layers import Dense
from keras.models import Sequential
from keras.optimizers import SGD

keras_probe.stop_races()

for optimizer in [SGD(lr=0.5, clipnorm=0.1), SGD(lr=0.5, clipvalue=0.05), SGD(clipnorm=0.0)]:
    model = keras_probe.fill(Sequential([Dense(2, input_dim=2), Dense(1)]))
    model.compile(optimizer, "mse")
    keras_probe.train(model, steps=2)
