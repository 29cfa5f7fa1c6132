"""Layers and models of the program's own, with variables, flags and added losses."""
import numpy as np
import tensorflow as tf
from tensorflow import keras
from tensorflow.keras import backend as K

from report import noise, show


class Scale(keras.layers.Layer):
    def build(self, input_shape):
        size = input_shape.as_list()[-1]
        self.shift = self.add_weight("shift", (size,), initializer=tf.ones_initializer())
        self.gain = tf.Variable(tf.linspace(0.5, 1.5, size), name="gain")
        self.ramp = tf.range(size, dtype=tf.float32)

    def call(self, x, training):
        self.add_metric(K.mean(x), name="level")
        return x * self.gain + self.shift * self.ramp

    def __init__(self):
        super().__init__()


class Block(keras.layers.Layer):
    def __init__(self):
        super().__init__()
        self.scale = Scale()
        self.dense = keras.layers.Dense(2, kernel_initializer="ones")
        self.offset = K.variable([1, 2])

    def build(self, input_shape):
        self.rank = input_shape.ndims
        assert input_shape[1:].num_elements() == (input_shape[1:] + [1])[0]

    def call(self, x, factor, training=None):
        return factor * self.dense(self.scale(x, training)) + self.offset

    def compute_output_shape(self, input_shape):
        return input_shape[0], 2


class Net(keras.Model):
    def __init__(self):
        super().__init__()
        self.block = Block()

    def call(self, x):
        return self.block(x, 0.5)


net = Net()
net.build((None, 3))
print(net.count_params())
net.compile("sgd", "mse")
history = net.fit(noise(4, 3), noise(4, 2), 2, shuffle=False, verbose=0).history
show("net", history["loss"], history["level"], net.block.scale.gain.numpy(), K.eval(net.block.offset))

given = keras.Input((3,))
code = keras.layers.Dense(2, kernel_initializer="ones")(given)
coder = keras.Model(given, code)
coder.add_loss(K.mean(K.square(code - given[:, :2])))
coder.add_metric(K.abs(code), name="size")
coder.add_loss(lambda: 0.1 * K.sum(coder.weights[0]))
coder.compile("sgd")
history = coder.fit(noise(5, 3), batch_size=2, shuffle=False, verbose=0).history
show("coder", history["loss"], history["size"])
show("code", *K.function([given], [code])([noise(2, 3)]))
