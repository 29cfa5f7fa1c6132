import keras
import efficientnet.keras

from blocks import scaled

print(scaled(keras.Input((2, 2, 3)), backend=keras.backend))
