from keras.callbacks import EarlyStopping
from network import build

print([layer.name for layer in build().layers])
