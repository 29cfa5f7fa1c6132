from tensorflow.compat.v1.keras.layers import Dense
from tensorflow.compat.v1.keras.models import Sequential
from tensorflow.compat.v1.keras import utils as np_utils

model = Sequential([Dense(3, input_dim=2)])
labels = np_utils.to_categorical([0, 2])
