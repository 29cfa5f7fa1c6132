import os, keras
import keras.backend
import keras.engine as KE
import keras.backend.tensorflow_backend as KTF
from keras import layers, optimizers  # both kinds
from keras.layers import (
    Dense,
    merge,
    Highway,
)
from keras.utils import generic_utils
from keras_applications import imagenet_utils

try:
    from keras.engine import saving
except ImportError:
    from keras.engine import topology as saving


def build():
    from keras.layers.core import Dense

    x = KE.Input((2,))
    y = merge([Dense(2)(x), (keras.layers).core.Dense(2)(x)], mode="concat")
    model = KE.Model(x, layers.advanced_activations.ELU()(y))
    model.compile(keras.optimizers.sgd(0.1), "mse")
    return model


print(build().output_shape, keras.__version__[0], optimizers.Adadelta().get_config()["lr"])
print(generic_utils.has_arg(build, "x"), KTF.tf.abs(1).shape, KTF.control_flow_ops.cond.__name__)
