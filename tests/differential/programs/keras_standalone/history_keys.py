# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
from arrays import fixed
from keras import metrics
from keras.layers import Dense, Input
from keras.models import Model

x = Input((2,))
model = keras_probe.fill(Model(x, [Dense(1, activation="sigmoid")(x), Dense(3, name="kind")(x)]))
model.compile("sgd", ["binary_crossentropy", "mse"], ["accuracy", "mae", metrics.mse], [1.0, 0.5])
data = fixed("x", (6, 2)), [fixed("a", (6, 1)) > 0, fixed("b", (6, 3))]
log = model.fit(*data, batch_size=4, epochs=2, validation_data=data, shuffle=False, verbose=0)
print(model.metrics_names)
for key in sorted(log.history):
    print(key, *log.history[key])
print(*model.evaluate(*data, batch_size=4, verbose=0))
