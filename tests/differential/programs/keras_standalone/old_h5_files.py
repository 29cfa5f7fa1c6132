# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
from arrays import RECORDING
from keras.layers import GRU, BatchNormalization, Dense
from keras.models import Sequential, load_model

model = Sequential([GRU(2, input_shape=(3, 2)), BatchNormalization(), Dense(1)])
if RECORDING:
    keras_probe.fill(model).compile("adadelta", "mse")
    model.train_on_batch(keras_probe.inputs(model), keras_probe.targets(model))
    model.save("kept/model.h5")
model.load_weights("kept/model.h5", by_name=True)
keras_probe.predict(model)
loaded = load_model("kept/model.h5")
keras_probe.predict(loaded)
print(loaded.test_on_batch(keras_probe.inputs(model), keras_probe.targets(model)))
