from keras.layers import GRU, LSTM
from keras.optimizers import SGD, Adadelta, Adagrad
from keras.preprocessing.image import apply_affine_transform

layers = [LSTM(4), GRU(4), GRU(4, reset_after=True), GRU(4, **options)]
optimizers = [Adadelta(), Adadelta(lr=0.5), Adagrad(0.1), SGD(0.1, 0.9, True)]
turned = apply_affine_transform(picture, theta=10)
