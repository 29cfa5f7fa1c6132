from attention import Attention
from keras.layers import *
from keras.models import *


def build():
    x = Input((2,))
    return Model(input=x, output=Lambda(K.square)(x))
