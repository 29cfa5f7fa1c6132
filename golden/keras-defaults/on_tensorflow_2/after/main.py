from keras.layers import GRU, LSTM
from keras.optimizers import SGD, Adadelta, Adagrad
from keras.preprocessing.image import apply_affine_transform

layers = [LSTM(4), GRU(4, reset_after=False), GRU(4, reset_after=True), GRU(4, **options)]
optimizers = [Adadelta(learning_rate=1.0), Adadelta(lr=0.5), Adagrad(0.1, initial_accumulator_value=0.0), SGD(0.1, 0.9, nesterov=True)]
turned = apply_affine_transform(picture, theta=10, row_axis=0, col_axis=1, channel_axis=2)
