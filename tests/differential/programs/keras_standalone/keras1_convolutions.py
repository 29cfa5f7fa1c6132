import keras_probe
from keras.layers import Convolution1D, Convolution2D, Dense, Dropout, Flatten, Reshape
from keras.layers import BatchNormalization, MaxPooling1D, MaxPooling2D
from keras.models import Sequential
from keras.regularizers import l2

model = Sequential()
model.add(Convolution2D(2, 3, 2, border_mode="same", subsample=(2, 2), input_shape=(8, 8, 1)))
model.add(Convolution2D(nb_filter=2, nb_row=1, nb_col=2, dim_ordering="tf", bias=False))
model.add(BatchNormalization(mode=0, axis=-1))
model.add(MaxPooling2D((2, 2), border_mode="same"))
model.add(Reshape((4, 2)))
model.add(Convolution1D(nb_filter=2, filter_length=2, init="he_normal"))
model.add(MaxPooling1D(pool_length=2, stride=1))
model.add(Flatten())
model.add(Dropout(p=0.5))
model.add(Dense(output_dim=2, W_regularizer=l2(0.1)))
keras_probe.predict(keras_probe.fill(model))
