import numpy as np
from keras.layers import SimpleRNN
from keras.models import Sequential

model = Sequential([SimpleRNN(1, stateful=True, batch_input_shape=(1, 2, 1))])
model.compile("sgd", "mse")
model.train_on_batch(np.ones((1, 2, 1)), np.ones((1, 1)))
