from keras.layers import Dense


def block():
    return Dense(2)
