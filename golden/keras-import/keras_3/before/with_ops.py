import keras
from keras import layers, ops

model = keras.Sequential([layers.Conv2D(4, 3, 2, input_shape=(8, 8, 1)), layers.LSTM(2)])
print(ops.sum(model.weights[0]))
