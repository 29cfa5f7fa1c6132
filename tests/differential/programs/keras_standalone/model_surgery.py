# pins: tensorflow==1.15.5 keras==2.2.4
import copy
import pickle

import keras_probe
import numpy as np
from arrays import show
from keras import backend as K
from keras.callbacks import LambdaCallback
from keras.engine.topology import Layer
from keras.layers import Dense, Input, UpSampling2D
from keras.models import Model, Sequential


class Scale(Layer):
    def __init__(self, factor, **kwargs):
        super(Scale, self).__init__(**kwargs)
        self.factor = factor

    def call(self, x):
        return x * self.factor


def counting(shape):
    return K.variable(np.arange(np.prod(shape)).reshape(shape) / shape[0])


x = Input(shape=(3,), batch_shape=(None, 2))
model = Model(x, Dense(1)(Scale(2)(Dense(2, kernel_initializer=counting)(x))))
model.save("model.h5")
model.layers.pop()
model.layers[-1].outbound_nodes = []
keras_probe.predict(Model(x, model.layers[-1].output))

resized = Sequential([UpSampling2D(interpolation="bilinear", input_shape=(2, 2, 1)), Dense(2)])
keras_probe.fill(resized).compile("sgd", "mse", ["cosine"])
data = keras_probe.inputs(resized), keras_probe.targets(resized)
logger = LambdaCallback(on_batch_end=lambda _, seen: print(seen["cosine_proximity"]))
resized.fit(*data, verbose=0, callbacks=[logger])
show("copies", [one.predict(data[0]) for one in (copy.deepcopy(resized), pickle.loads(pickle.dumps(resized)))])
