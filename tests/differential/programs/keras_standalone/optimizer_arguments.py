# pins: tensorflow==1.15.5 keras==2.2.4
import keras
import keras_probe
from keras.optimizers import SGD, Adagrad, Adam, Nadam, RMSprop, adam

keras_probe.stop_races()

for optimizer in [
    SGD(0.1, 0.9, 0.5, True),
    SGD(lr=0.1, decay=0.1, momentum=0.5),
    RMSprop(0.1, 0.8, 1e-3, 0.5),
    Adagrad(0.1, 1e-3),
    Adam(0.1, 0.5, 0.9, None, 0.5),
    adam(lr=0.1, amsgrad=True),
    Nadam(lr=0.1, schedule_decay=0.1),
    keras.optimizers.rmsprop(lr=0.1, decay=1e-1),
]:
    model = keras.Sequential([keras.layers.Dense(2, input_dim=2, use_bias=False)])
    keras_probe.fill(model).compile(optimizer, "mse")
    keras_probe.train(model)
