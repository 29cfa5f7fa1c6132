import tensorflow_addons as tfa

cell = tfa.rnn.NASCell(8)
