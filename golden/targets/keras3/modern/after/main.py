"""With --modern there is no helper, and a remark for each number that changes."""
# tfcodemod: converted (keras3)
from keras import Sequential, layers

model = Sequential([
    layers.Input((3, 4, 4, 1)),
    layers.ConvLSTM2D(2, 2, recurrent_activation="hard_sigmoid"),
    layers.BatchNormalization(),
])
print(model(layers.Input((3, 4, 4, 1)), training=True).shape)
