import probe
import tensorflow as tf

x = probe.constant("x", (2, 3, 2))
layers = tf.keras.layers
y = layers.LSTM(2, return_sequences=True)(x)
y = layers.Bidirectional(layers.GRU(2, return_sequences=True))(y)
y = layers.RNN([layers.LSTMCell(2), layers.GRUCell(2)], return_sequences=True)(y)
y = layers.RNN(layers.GRUCell(2), return_sequences=True)(y)
probe.report(layers.SimpleRNN(1, name="last")(y), checkpoint=True, gradients=False)
