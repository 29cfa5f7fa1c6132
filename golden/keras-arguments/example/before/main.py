from keras.layers import Convolution2D, Input
from keras.models import Model

image = Input((28, 28, 1))
model = Model(input=image, output=Convolution2D(32, 3, 3, border_mode="same")(image))
model.fit(images, labels, nb_epoch=10)
