"""Own layers and models whose constructors, masks and methods Keras 3 treats in another way."""
import numpy as np
import tensorflow as tf
from tensorflow import keras
from tensorflow.keras import layers

from tools import filled, rng, show

x, y = rng.randn(6, 4, 3).astype("float32"), rng.randn(6, 2).astype("float32")
ids = np.array([[1, 2, 0, 0], [3, 1, 2, 0], [2, 0, 0, 0], [1, 1, 1, 1], [4, 2, 3, 0], [1, 0, 0, 0]])


def train(label, model, data):
    model.predict(data, verbose=0)
    filled(model).compile("sgd", "mse")
    show(label, model.fit(data, y, batch_size=4, epochs=2, shuffle=False, verbose=0).history["loss"])


class Cell(layers.Layer):
    state_size = 1

    def build(self, shape):
        self.kernel = self.add_weight("kernel", (shape[-1], 1))

    def call(self, inputs, states):
        output = tf.tanh(tf.matmul(inputs, self.kernel) + states[0])
        return output, [output]


class FirstStep(layers.Layer):
    def __init__(self, units, **kwargs):
        self.inner = layers.Dense(units)
        super().__init__(**kwargs)

    def call(self, inputs):
        return self.inner(inputs)[:, 0]


class MaskedSum(layers.Layer):
    def call(self, inputs, other, mask=None):
        return tf.reduce_sum((inputs + other) * tf.cast(mask, tf.float32)[..., None], 1)


class Traced(keras.Model):
    def __init__(self):
        super().__init__()
        self.last = layers.Dense(2)

    @tf.function
    def call(self, inputs):
        return self.last(inputs[:, 0])


steps, words = keras.Input((4, 3)), keras.Input((4,))
train("both ways", keras.Model(steps, layers.Bidirectional(layers.RNN(Cell()))(steps)), x)
train("base last", keras.Model(steps, FirstStep(2)(steps)), x)
embedded = layers.Embedding(5, 2, mask_zero=True)(words), layers.Embedding(5, 2)(words)
train("two tensors", keras.Model(words, MaskedSum()(embedded[0], embedded[1])), ids)
train("traced", Traced(), x)
frozen = layers.Dense(3, kernel_regularizer=keras.regularizers.l2(0.1), trainable=False)
train("frozen penalty", keras.Model(steps, layers.Dense(2)(frozen(layers.Flatten()(steps)))), x)


class Scored(keras.Model):
    def __init__(self):
        super().__init__()

    def loss(self, first, second):
        return tf.reduce_mean(first * second)


show("own loss", Scored().loss(y, y))

attention, wide = layers.MultiHeadAttention(4, 16), tf.ones((1, 2, 32))
attention(wide, wide)
print("width of a kernel %.2f" % np.abs(attention.get_weights()[0]).max())
