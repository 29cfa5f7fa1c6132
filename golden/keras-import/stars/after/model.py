from attention import Attention
from tensorflow.compat.v1.keras.layers import *
from tensorflow.compat.v1.keras.models import *
from tensorflow.compat.v1.keras import backend as K


def build():
    x = Input((2,))
    return Model(input=x, output=Lambda(K.square)(x))
