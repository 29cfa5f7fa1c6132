from keras.layers import Dense
from keras.models import Sequential
from tf_legacy_project import keras_standalone

keras_standalone.restore_2_2()


def build():
    return Sequential([Dense(2, input_dim=2)])
