# pins: tensorflow==1.15.5 keras==2.2.4
import os

import keras_probe
from keras.callbacks import ModelCheckpoint
from keras.layers import Dense
from keras.models import Sequential, load_model

os.mkdir("out")
model = keras_probe.fill(Sequential([Dense(1, input_dim=2)]))
model.compile("sgd", "mse")
saver = ModelCheckpoint("out/epoch{epoch}.ckpt", save_weights_only=True, period=2)
model.fit(keras_probe.inputs(model), keras_probe.targets(model), 4, 2, 0, [saver])
model.save_weights("out/weights")
model.save("out/model.keras")
print(sorted(os.listdir("out")))
model.load_weights("out/weights")
keras_probe.predict(load_model("out/model.keras"))
