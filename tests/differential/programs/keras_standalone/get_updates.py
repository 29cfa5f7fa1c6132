# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
from arrays import show
from keras import backend as K
from keras.layers import Dense
from keras.models import Sequential
from keras.optimizers import Adam

keras_probe.stop_races()

model = keras_probe.fill(Sequential([Dense(2, input_dim=2)]))
loss = K.mean(K.square(model.output))
for updates in [
    Adam(lr=0.1).get_updates(model.trainable_weights, [], loss),
    Adam(lr=0.1).get_updates(params=model.trainable_weights, loss=loss),
]:
    step = K.function([model.input], [loss], updates=updates)
    for _ in range(2):
        show("loss", step([keras_probe.inputs(model)]))
show("weights", model.get_weights())
