# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
from arrays import RECORDING
from keras.layers import Dense
from keras.models import Sequential, load_model
from keras.optimizers import Adam

keras_probe.stop_races()
model = keras_probe.fill(Sequential([Dense(2, input_dim=2)]))
model.compile(Adam(0.1, decay=0.5), "mse")
keras_probe.train(model)
model.save("kept/model.h5" if RECORDING else "model.h5")
keras_probe.train(load_model("kept/model.h5"))
keras_probe.train(load_model("kept/model.h5" if RECORDING else "model.h5"))
