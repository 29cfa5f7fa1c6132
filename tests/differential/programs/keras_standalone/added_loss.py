# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
from keras import backend as K
from keras.layers import Dense, Input
from keras.models import Model

x = Input((2,))
code = Dense(1)(x)
model = keras_probe.fill(Model(x, Dense(2)(code)))
model.add_loss(K.mean(K.square(model.output - x)) + K.mean(K.abs(code)))
model.compile(optimizer="sgd", loss=[None])
for _ in range(2):
    print(model.train_on_batch(keras_probe.inputs(model), None))
