from keras.layers.core import Dense
from keras.models import Sequential
from keras.utils import np_utils

model = Sequential([Dense(3, input_dim=2)])
labels = np_utils.to_categorical([0, 2])
