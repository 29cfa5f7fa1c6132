"""Standalone Keras 2.2 on TensorFlow 1."""
# tfcodemod: converted (keras3)
import numpy as np
from keras import backend as K, initializers, regularizers
from keras.layers import Layer
from keras.layers import *
from tf_legacy.keras_layers import BatchNormalization22 as BatchNormalization
from keras.models import Model, Sequential
from keras.optimizers import SGD

from report import fill, noise, show
from tf_legacy import nested_weights
import keras
from keras import ops
from tf_legacy import keras_ops
from tf_legacy import keras_layers

keras.backend.set_image_data_format("channels_last")


class Attend(Layer):
    def build(self, input_shape):
        self.query = keras_ops.weight(self, np.ones((input_shape[-1], 1)), dtype=K.floatx())

    def call(self, x, mask=None):
        scores = ops.softmax(ops.squeeze(ops.dot(x, self.query), -1), axis=1)
        scores = scores * ops.log(ops.cast(x.shape[2], dtype="float32"))
        return keras_ops.batch_matmul(scores, x, axes=1)

    def compute_output_shape(self, input_shape):
        return input_shape[0], input_shape[-1]


model = Sequential()
model.add(keras.Input((4, 2)))
model.add(GRU(3, return_sequences=True, recurrent_activation=keras_layers.hard_sigmoid, reset_after=False))
model.add(BatchNormalization(momentum=0.7))
model.add(Attend())
model.add(Dense(2, activity_regularizer=keras_layers.Summed(regularizers.l2(0.01))))
model.add(Dense(2))
fill(model)
model.compile(SGD(0.0005), "mse")
x = 2 * noise(6, 4, 2)
show("loss", model.fit(x, noise(6, 2), batch_size=3, shuffle=False, verbose=0).history["loss"])
show("weights", *nested_weights.standalone_get_weights(model))
show("inner", Model(model.inputs[0], model.get_layer("dense").output).predict(x, verbose=0))
print(keras_layers.predict_classes(model, x))

def ramp(shape, name=None, dtype=None):
    return np.arange(np.prod(shape)).reshape(shape)


show("ramp", nested_weights.standalone_get_weights(Sequential([keras.Input((2,)), Dense(2, kernel_initializer=ramp)]))[0])
start = keras_layers.Fresh(initializers.RandomNormal())
twins = Sequential([keras.Input((2,)), Dense(2, kernel_initializer=start), Dense(2, kernel_initializer=start)])
print(np.array_equal(*nested_weights.standalone_get_weights(twins)[::2]))
