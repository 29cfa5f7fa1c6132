import numpy as np
import keras_probe
import tensorflow as tf
from arrays import fixed
from tensorflow.keras import layers

tf.reset_default_graph()
model = tf.keras.Sequential([layers.Embedding(5, 2, mask_zero=True, input_length=3)])
model.add(layers.LSTM(2, return_sequences=True))
model.add(layers.Dense(1, activity_regularizer=tf.keras.regularizers.l2(0.1)))
keras_probe.fill(model).compile("sgd", "mse", ["mae"])
for _ in range(2):
    print(*model.train_on_batch(np.array([[1, 2, 0], [3, 0, 0]]), fixed("y", (2, 3, 1))))
