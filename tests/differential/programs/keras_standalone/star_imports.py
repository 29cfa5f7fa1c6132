# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
from keras.models import *
from keras.layers import *
from keras.optimizers import *

keras_probe.stop_races()

image = Input((4, 4, 1))
x = BatchNormalization()(Conv2D(2, 3, padding="same")(image))
x = Lambda(lambda t: K.square(t))(concatenate([x, image], axis=3))
model = keras_probe.fill(Model(input=image, output=Conv2D(1, 1, activation="sigmoid")(x)))
model.compile(optimizer=Adam(lr=1e-2), loss="binary_crossentropy")
keras_probe.train(model)
print(np.sum(model.output_shape[1:]))
