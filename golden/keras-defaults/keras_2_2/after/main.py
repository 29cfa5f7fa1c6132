from keras.applications.resnet50 import ResNet50
from keras.layers.recurrent import LSTM
from keras.optimizers import SGD

encoder, optimizer = LSTM(64), SGD(0.1, 0.9, 1e-6)
base = ResNet50(include_top=False)
