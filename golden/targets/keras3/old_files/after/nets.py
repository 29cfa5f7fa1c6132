# tfcodemod: converted (keras3)
import numpy as np
import keras
from keras import layers

x = np.random.RandomState(1).randn(3, 2, 2).astype("float32")
y = x.sum(axis=1)[:, :1]


def build():
    given = keras.Input((2, 2))
    inner = keras.Sequential([keras.Input((2, 2)), layers.Conv1D(2, 1)])
    shared = layers.TimeDistributed(layers.Dense(2, activation="tanh"))
    steps = layers.Bidirectional(layers.SimpleRNN(2, unroll=True))(shared(shared(inner(given))) / 2 + given)
    return keras.Model(given, layers.Dense(1, kernel_regularizer="l2")(steps))
