import keras
import keras.backend as K
import keras_contrib
from keras.utils.layer_utils import convert_all_kernels_in_model, print_summary

model = keras.Sequential([keras.layers.MaxoutDense(2, input_dim=2)])
if K.backend() == "theano":
    convert_all_kernels_in_model(model)
if hasattr(keras.optimizers, "optimizer_from_config"):
    optimizer = keras.optimizers.optimizer_from_config({})
clipped = keras.optimizers.clip_norm(gradient, 1.0, norm)
