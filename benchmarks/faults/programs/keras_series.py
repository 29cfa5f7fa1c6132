"""A recurrent tf.keras model. Its result is a JSON file."""
import json

import numpy as np
import tensorflow as tf
from tensorflow import keras

np.random.seed(0)
tf.set_random_seed(0)
wave = np.sin(np.arange(20) / 3) + 0.1 * np.random.randn(20)
windows = np.stack([wave[start:start + 3] for start in range(16)], axis=0)[..., None]
following = wave[3:19] - wave[2:18]

model = keras.Sequential([
    keras.layers.SimpleRNN(3, input_shape=(3, 1), go_backwards=True, unroll=True),
    keras.layers.Dense(1, kernel_regularizer=keras.regularizers.l2(0.05)),
])
model.compile(keras.optimizers.Adam(0.02, beta_1=0.8, epsilon=1e-4), "mse")
model.fit(windows, following, batch_size=8, epochs=2, shuffle=False, verbose=0)
with open("forecast.json", "w") as file:
    json.dump({"next": model.predict(windows[-2:], verbose=0).tolist()}, file)
