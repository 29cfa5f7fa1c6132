# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
from keras import backend as K
from keras.callbacks import LearningRateScheduler, ReduceLROnPlateau
from keras.layers import Dense
from keras.models import Sequential

model = keras_probe.fill(Sequential([Dense(1, input_dim=2)]))
model.compile("sgd", "mse")
data = keras_probe.inputs(model), keras_probe.targets(model)
K.set_value(model.optimizer.lr, 0.2)
plateau = ReduceLROnPlateau("loss", factor=0.5, patience=1, epsilon=10.0)
log = model.fit(*data, epochs=3, callbacks=[plateau], verbose=0)
print(*log.history["lr"])
model.fit(*data, epochs=2, callbacks=[LearningRateScheduler(lambda n: 0.1 / (n + 1))], verbose=0)
print(K.get_value(model.optimizer.lr), K.eval(model.optimizer.iterations))
