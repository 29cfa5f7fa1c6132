"""With --modern there is no helper, and a remark for each number that changes."""
from tensorflow.keras import Sequential, layers

model = Sequential([
    layers.ConvLSTM2D(2, 2, input_shape=(3, 4, 4, 1)),
    layers.BatchNormalization(),
])
print(model(layers.Input((3, 4, 4, 1)), training=True).shape)
