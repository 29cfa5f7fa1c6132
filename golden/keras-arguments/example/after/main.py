from keras.layers import Convolution2D, Input
from keras.models import Model

image = Input((28, 28, 1))
model = Model(inputs=image, outputs=Convolution2D(32, (3, 3), padding="same")(image))
model.fit(images, labels, epochs=10)
