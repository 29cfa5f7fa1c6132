import tensorflow as tf
from keras import backend as K
from keras.layers import Conv2D


class Trainer:
    def fit(self, data, nb_epoch):
        pass

    def get_updates(self, params, constraints, loss):
        pass


tf.reset_default_graph()
strided = tf.keras.layers.Conv2D(8, 3, 2)
square = Conv2D(8, (3, 3), strides=2)
biased = K.bias_add(x, bias=b)
Trainer().fit(x, nb_epoch=3)
Trainer().get_updates(x, {}, b)
