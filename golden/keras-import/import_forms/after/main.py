import os, tensorflow.compat.v1.keras as keras
import tensorflow.compat.v1.keras.layers as KE
import tensorflow.compat.v1.keras.backend as KTF
from tensorflow.compat.v1.keras import layers  # both kinds
from tf_legacy import keras_optimizers as optimizers
from tensorflow.compat.v1.keras.layers import (
    Dense,
)
from tf_legacy.keras_removed import merge
from tensorflow.compat.v1.keras import utils as generic_utils
from tensorflow.compat.v1.keras.applications import imagenet_utils

try:
    from tf_keras.src.saving.legacy import hdf5_format as saving
except ImportError:
    from tensorflow.compat.v1.keras import layers as saving
from tf_keras.src.utils.generic_utils import has_arg
import tensorflow.compat.v1 as tf
import tf_keras


def build():
    from tensorflow.compat.v1.keras.layers import Dense
    from tensorflow.compat.v1.keras import Model
    from tf_legacy import keras_optimizers

    x = KE.Input((2,))
    y = merge([Dense(2)(x), keras.layers.Dense(2)(x)], mode="concat")
    model = Model(x, layers.ELU()(y))
    model.compile(keras_optimizers.sgd(0.1), "mse")
    return model


print(build().output_shape, tf_keras.__version__[0], optimizers.Adadelta().get_config()["lr"])
print(has_arg(build, "x"), tf.abs(1).shape, tf.cond.__name__)
