from tensorflow.keras import Sequential, layers

model = Sequential([layers.Embedding(9, 2, mask_zero=True), layers.LSTM(2, return_sequences=True)])
model.compile("rmsprop", "mse")
