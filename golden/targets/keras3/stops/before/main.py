"""What has no equal in Keras 3, so that the program stays as `compat` leaves it."""
import tensorflow as tf
import tensorflow_hub as hub
from tensorflow import keras
from tensorflow.keras import backend as K


class Gate(keras.layers.Layer):
    def __init__(self, threshold):
        self.inner = keras.layers.Dense(1)
        super().__init__(dynamic=True)
        self.losses = []

    def call(self, x):
        if tf.reduce_mean(x) > 0:
            x = keras.layers.Dense(2)(x)
        return K.in_train_phase(x, 0 * x)


class Tied(keras.layers.Dense):
    def build(self, input_shape):
        self.kernel = tf.transpose(self.other.kernel)


given = keras.Input((2, 2))
code = keras.layers.LSTM(2, time_major=True)(given)
model = keras.Model(given, keras.layers.Dense(1)(code + 1))
model.compile("sgd")
model.add_loss(K.sum(code))


def loss(y_true, y_pred):
    return K.mean(y_pred - y_true) + K.mean(code)


print(model.layers[2], model.get_layer("input_1"), code.op, hub.KerasLayer)
print([weight for weight in model.weights if weight.name == "dense/bias:0"])
print(Gate, Tied, loss)
