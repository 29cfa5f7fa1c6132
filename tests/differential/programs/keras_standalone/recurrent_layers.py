# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
from keras.layers import Bidirectional, ConvLSTM2D
from keras.layers.recurrent import GRU, LSTM, SimpleRNN
from keras.models import Sequential

model = Sequential()
model.add(LSTM(2, return_sequences=True, input_shape=(3, 2)))
model.add(Bidirectional(GRU(2, return_sequences=True)))
model.add(SimpleRNN(2))
print([weight.name for weight in model.weights])
keras_probe.predict(keras_probe.fill(model))
keras_probe.predict(keras_probe.fill(Sequential([ConvLSTM2D(1, 2, input_shape=(2, 3, 3, 1))])))
