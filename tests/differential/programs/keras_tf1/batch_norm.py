import keras_probe
import tensorflow as tf
from tensorflow.keras.layers import BatchNormalization, Conv2D, Dense, Flatten

tf.reset_default_graph()
model = tf.keras.Sequential([Conv2D(2, 2, input_shape=(3, 3, 1)), BatchNormalization(momentum=0.5)])
for layer in Flatten(), BatchNormalization(trainable=False), Dense(2), BatchNormalization():
    model.add(layer)
keras_probe.fill(model).compile("sgd", "mse")
keras_probe.train(model)
