# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
from keras.layers import Conv2D, Dense, Flatten
from keras.layers.normalization import BatchNormalization
from keras.models import Sequential

keras_probe.stop_races()

model = Sequential()
model.add(Conv2D(2, 2, input_shape=(3, 3, 1)))
model.add(BatchNormalization(momentum=0.8))
model.add(Flatten())
model.add(Dense(2))
model.add(BatchNormalization())
keras_probe.fill(model).compile("sgd", "mse")
keras_probe.train(model)
keras_probe.predict(model)
