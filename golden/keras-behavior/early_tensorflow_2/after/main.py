from tensorflow.keras import Sequential, layers
from tf_legacy import keras_behavior

keras_behavior.count_masked_steps()
keras_behavior.name_legacy_optimizers()

model = Sequential([layers.Embedding(9, 2, mask_zero=True), layers.LSTM(2, return_sequences=True)])
model.compile("rmsprop", "mse")
