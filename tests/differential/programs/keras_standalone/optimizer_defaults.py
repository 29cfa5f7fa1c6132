# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
from keras import optimizers
from keras.layers import Dense
from keras.models import Sequential

keras_probe.stop_races()

for optimizer in [
    optimizers.SGD(),
    optimizers.RMSprop(),
    optimizers.Adagrad(),
    optimizers.Adadelta(),
    optimizers.Adam(),
    optimizers.Adamax(),
    optimizers.Nadam(),
]:
    model = keras_probe.fill(Sequential([Dense(2, input_dim=2, use_bias=False)]))
    model.compile(optimizer, "mse")
    keras_probe.train(model)
