# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
from keras.layers.advanced_activations import LeakyReLU, PReLU
from keras.layers.convolutional import Conv2D, UpSampling2D, ZeroPadding2D
from keras.layers.core import Activation, Dense, Flatten
from keras.layers.merge import add, concatenate
from keras.layers.noise import GaussianNoise
from keras.layers.pooling import MaxPooling2D
from keras.engine.training import Model
from keras.engine.topology import Input

image = Input((4, 4, 1))
x = LeakyReLU(0.2)(Conv2D(2, 3)(ZeroPadding2D()(image)))
x = concatenate([add([x, UpSampling2D()(MaxPooling2D()(x))]), PReLU()(x)])
model = Model(image, Activation("tanh")(Dense(2)(Flatten()(GaussianNoise(0.1)(x)))))
keras_probe.predict(keras_probe.fill(model))
