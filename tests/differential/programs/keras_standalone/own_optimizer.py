# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
from keras import backend as K
from keras.layers import Dense
from keras.legacy import interfaces
from keras.models import Sequential
from keras.optimizers import Optimizer

keras_probe.stop_races()


class Sign(Optimizer):
    def __init__(self, lr=0.1, **kwargs):
        super(Sign, self).__init__(**kwargs)
        self.iterations = K.variable(0, dtype="int64", name="iterations")
        self.lr = K.variable(lr, name="lr")

    @interfaces.legacy_get_updates_support
    def get_updates(self, loss, params):
        self.updates = [K.update_add(self.iterations, 1)]
        for param, gradient in zip(params, self.get_gradients(loss, params)):
            self.updates.append(K.update(param, param - self.lr * K.sign(gradient)))
        self.weights = [self.iterations]
        return self.updates


model = keras_probe.fill(Sequential([Dense(2, input_dim=2)]))
model.compile(Sign(), "mse")
keras_probe.train(model)
