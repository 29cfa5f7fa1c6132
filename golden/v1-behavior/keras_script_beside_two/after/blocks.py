from tensorflow import keras


def block():
    return keras.layers.Dense(2, input_shape=(3,))
