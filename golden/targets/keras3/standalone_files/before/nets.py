import numpy as np
from keras.layers import Add, BatchNormalization, Dense, Flatten, Input, SimpleRNN
from keras.models import Model, Sequential

x = np.random.RandomState(1).randn(3, 4, 2)
y = x.sum(axis=1)


def build():
    given = Input((4, 2))
    inner = Sequential([BatchNormalization(input_shape=(4, 2)), Dense(2)], name="inner")
    state = Dense(2)(Flatten()(given))
    joined = Add()([inner(given), Dense(2)(given)])
    steps = SimpleRNN(2, activation="hard_sigmoid")(joined, initial_state=state)
    return Model(given, Dense(1)(steps))
