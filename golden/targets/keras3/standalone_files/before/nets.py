import numpy as np
from keras.layers import Add, BatchNormalization, Dense, Input, SimpleRNN
from keras.models import Model, Sequential

x = np.random.RandomState(1).randn(3, 4, 2)
y = x.sum(axis=1)


def build():
    given = Input((4, 2))
    inner = Sequential([BatchNormalization(input_shape=(4, 2)), Dense(2)], name="inner")
    steps = SimpleRNN(2, activation="hard_sigmoid")(Add()([inner(given), Dense(2)(given)]))
    return Model(given, Dense(1)(steps))
