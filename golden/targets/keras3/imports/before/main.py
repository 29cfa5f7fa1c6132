"""Every way to Keras 2 in one file."""
import numpy as np
import tensorflow as tf
from keras.layers import Dense, LocallyConnected1D
from tensorflow.keras.layers.experimental import preprocessing
from tensorflow.keras.losses import mse

model = tf.keras.Sequential([
    tf.keras.Input((2,)),
    preprocessing.Rescaling(0.5),
    Dense(1, kernel_initializer=tf.initializers.Ones()),
])
y = model.predict(np.array([[1.0, 5.0]]), verbose=0)
print(y, float(mse(y[0], np.zeros(1, "float32"))))
