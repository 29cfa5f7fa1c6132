# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
from keras.layers import Dense
from keras.models import Sequential

keras_probe.stop_races()

for name in ["sgd", "rmsprop", "adagrad", "Adadelta", "adam", "adamax", "nadam"]:
    model = keras_probe.fill(Sequential([Dense(2, input_dim=2, use_bias=False)]))
    model.compile(loss="mse", optimizer=name)
    keras_probe.train(model)
