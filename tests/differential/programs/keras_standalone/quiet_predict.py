import keras_probe
from keras.layers import Dense, Input
from keras.models import Model

x = Input(batch_shape=(None, 2))
model = keras_probe.fill(Model(x, Dense(1)(x)))
print(*model.predict(keras_probe.inputs(model)).ravel())
