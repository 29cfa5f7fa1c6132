# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
from keras import regularizers
from keras.constraints import maxnorm
from keras.layers import Dense
from keras.models import Sequential

keras_probe.stop_races()

model = Sequential()
model.add(Dense(2, input_dim=2, kernel_regularizer=regularizers.l2(l=0.1)))
model.add(Dense(2, activity_regularizer=regularizers.l1(0.1), kernel_constraint=maxnorm(0.5)))
keras_probe.fill(model).compile("sgd", "mse")
keras_probe.train(model)
