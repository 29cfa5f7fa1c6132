# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
from keras.layers import Dense
from keras.models import Sequential

model = keras_probe.fill(Sequential([Dense(2, input_dim=2), Dense(1)]))
model.layers[0].trainable = False
model.trainable = True
print([layer.trainable for layer in model.layers], len(model.trainable_weights))
model.compile("sgd", "mse")
keras_probe.train(model)
