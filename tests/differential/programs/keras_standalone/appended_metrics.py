# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
import numpy as np
from keras import backend as K
from keras.layers import Dense, Input
from keras.models import Model

x = Input((2,))
model = keras_probe.fill(Model(x, Dense(2)(x)))
rows = np.linspace(0, 1, 10).reshape(5, 2)
for weight in 1.0, 3.0:
    model._losses = []
    model._per_input_losses = {}
    model.add_loss(weight * K.mean(K.abs(model.output)))
    model.compile("sgd", "mse", metrics=["mae"])
    model.metrics_names += ["power"]
    model.metrics_tensors.append(K.mean(K.square(model.output)))
    print(len(model.layers), model.metrics_names, *model.test_on_batch(rows, rows))
    ran = model.fit(rows, rows, 2, verbose=0, shuffle=False, validation_data=(rows, -rows))
    for name, values in sorted(ran.history.items()):
        print(name, *values)
