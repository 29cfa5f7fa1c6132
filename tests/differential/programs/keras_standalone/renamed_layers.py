# pins: tensorflow==1.15.5 keras==2.2.4
from keras.layers import Dense
from keras.models import Sequential

model = Sequential([Dense(2, input_dim=2), Dense(1)])
for layer in model.layers:
    layer.name = layer.name + "_copy"
print([layer.name for layer in model.layers])
