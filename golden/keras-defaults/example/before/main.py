from keras.layers import LSTM

encoder = LSTM(64)
