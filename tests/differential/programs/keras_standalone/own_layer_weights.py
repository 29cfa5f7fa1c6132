# pins: tensorflow==1.15.5 keras==2.2.4
import keras
import keras_probe
import tensorflow as tf
from keras import backend as K


class Shift(keras.layers.Layer):
    def build(self, input_shape):
        self.learned = K.variable([1.0] * input_shape[-1], name="learned")
        self.constant = K.variable(2.0, name="constant")
        self.trainable_weights.append(self.learned)

    def call(self, x):
        return tf.reshape(x * self.constant + self.learned, tf.concat([tf.shape(x)[:1], [-1]], 0))

    def compute_output_shape(self, input_shape):
        return input_shape[:1] + (input_shape[1] * input_shape[2],)


def halves(x):
    return tf.reshape(x, tf.stack([tf.shape(x)[0], -1]))[:, ::2]


keras_probe.stop_races()
x = keras.Input((2, 3))
y = keras.layers.Lambda(halves, output_shape=(3,))(Shift()(x))
model = keras_probe.fill(keras.Model(x, keras.layers.Dense(1)(y)))
print([weight.name for weight in model.weights])
model.compile("sgd", "mse")
keras_probe.train(model)
