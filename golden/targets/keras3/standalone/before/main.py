"""Standalone Keras 2.2 on TensorFlow 1."""
import numpy as np
import tensorflow as tf
from keras import backend as K, initializers, regularizers
from keras.engine.topology import Layer
from keras.layers import *
from keras.layers.normalization import BatchNormalization
from keras.layers import CuDNNLSTM
from keras.models import Model, Sequential
from keras.optimizers import SGD

from report import fill, noise, show

K.set_image_dim_ordering("tf")


class Attend(Layer):
    def build(self, input_shape):
        self.query = K.variable(np.ones((input_shape[-1], 1)))
        self.trainable_weights = [self.query]

    def call(self, x, mask=None):
        scores = tf.nn.softmax(K.squeeze(K.dot(x, self.query), -1), dim=1)
        scores = scores * tf.log(tf.to_float(x.get_shape()[2].value))
        return K.batch_dot(scores, x, axes=1)

    def compute_output_shape(self, input_shape):
        return input_shape[0], input_shape[-1]


model = Sequential()
model.add(GRU(3, return_sequences=True, input_shape=(4, 2)))
model.add(BatchNormalization(momentum=0.7))
model.add(Attend())
model.add(Dense(2, activity_regularizer=regularizers.l2(0.01)))
model.add(Dense(2))
fill(model)
model.compile(SGD(0.0005), "mse")
x = 2 * noise(6, 4, 2)
show("loss", model.fit(x, noise(6, 2), batch_size=3, shuffle=False, verbose=0).history["loss"])
show("weights", *model.get_weights())
show("inner", Model(model.input, model.get_layer("dense_1").output).predict(x, verbose=0))
print(model.predict_classes(x))

def ramp(shape, name=None):
    return np.arange(np.prod(shape)).reshape(shape)


show("ramp", Sequential([Dense(2, kernel_initializer=ramp, input_dim=2)]).get_weights()[0])
start = initializers.RandomNormal()
twins = Sequential([Dense(2, kernel_initializer=start, input_dim=2), Dense(2, kernel_initializer=start)])
print(np.array_equal(*twins.get_weights()[::2]))
