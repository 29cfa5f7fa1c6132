import re

import tensorflow as tf
from keras.datasets import mnist
from keras.preprocessing.image import ImageDataGenerator

tf.reset_default_graph()
model = tf.keras.Sequential([tf.keras.layers.Dense(10, input_dim=784)])
model.compile("rmsprop", "mse")
scaled = ImageDataGenerator(rescale=1 / 255).flow(*mnist.load_data()[0])
pattern = re.compile("binary", re.I)
