from keras.layers import LSTM

encoder = LSTM(64, recurrent_activation="sigmoid")
