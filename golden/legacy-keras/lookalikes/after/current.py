import keras

model = keras.Sequential([keras.Input([4]), keras.layers.Lambda(keras.ops.relu)])
