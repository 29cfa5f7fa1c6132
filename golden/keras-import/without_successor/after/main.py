import tensorflow.compat.v1.keras as keras
import tensorflow.compat.v1.keras.backend as K
import keras_contrib
from tf_legacy.keras_missing import convert_all_kernels_in_model
from tf_legacy import keras_optimizers
from tf_keras.src.utils.layer_utils import print_summary

model = keras.Sequential([keras.layers.MaxoutDense(2, input_dim=2)])
if K.backend() == "theano":
    convert_all_kernels_in_model(model)
if hasattr(keras_optimizers, "optimizer_from_config"):
    optimizer = keras.optimizers.optimizer_from_config({})
clipped = keras.optimizers.clip_norm(gradient, 1.0, norm)
