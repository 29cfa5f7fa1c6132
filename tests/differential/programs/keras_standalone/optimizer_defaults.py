import keras_probe
import tensorflow as tf
from keras import optimizers
from keras.layers import Dense
from keras.models import Sequential

tf.enable_resource_variables()  # Or an update races with the reads of the same step.

for optimizer in [
    optimizers.SGD(),
    optimizers.RMSprop(),
    optimizers.Adagrad(),
    optimizers.Adadelta(),
    optimizers.Adam(),
    optimizers.Adamax(),
    optimizers.Nadam(),
]:
    model = keras_probe.fill(Sequential([Dense(2, input_dim=2, use_bias=False)]))
    model.compile(optimizer, "mse")
    keras_probe.train(model)
