# pins: tensorflow==1.15.5 keras==2.2.4
import keras
from keras.layers import Conv2D, Dense, Flatten, Input, Lambda
from keras.models import Model

image = Input((4, 4, 1))
hidden = Dense(3)(Dense(2)(Flatten()(Lambda(lambda x: x * 2)(Conv2D(2, 3)(image)))))
model = Model(image, hidden)
print(model.name, [layer.name for layer in model.layers], [w.name for w in model.weights])
print(model.get_layer("dense_1").units, model.input.op.name, model.output.op.name)
keras.backend.clear_session()
stack = keras.Sequential([Dense(1, input_dim=2)])
print(stack.name, stack.layers[0].name, stack.input.op.name)
