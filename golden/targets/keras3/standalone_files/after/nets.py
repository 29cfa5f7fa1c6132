# tfcodemod: converted (keras3)
import numpy as np
from keras.layers import Add, Dense, Flatten, Input, SimpleRNN
from tf_legacy.keras_layers import BatchNormalization22 as BatchNormalization
from keras.models import Model, Sequential
from tf_legacy import keras_layers

x = np.random.RandomState(1).randn(3, 4, 2)
y = x.sum(axis=1)


def build():
    given = Input((4, 2))
    inner = Sequential([Input((4, 2)), BatchNormalization(), Dense(2)], name="inner")
    state = Dense(2)(Flatten()(given))
    joined = Add()([inner(given), Dense(2)(given)])
    steps = SimpleRNN(2, activation=keras_layers.hard_sigmoid)(joined, initial_state=state)
    return Model(given, Dense(1)(steps))
