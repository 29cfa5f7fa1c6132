# pins: tensorflow==1.15.5 keras==2.2.4
from keras.layers import Dense, Input
from keras.models import Model

x = Input((2,))
model = Model(x, Dense(1)(Dense(3)(x)))
model.layers.pop()
print(model.layers[-1].output_shape)
