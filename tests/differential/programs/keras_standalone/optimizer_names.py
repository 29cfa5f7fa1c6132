import keras_probe
import tensorflow as tf
from keras.layers import Dense
from keras.models import Sequential

tf.enable_resource_variables()  # Or an update races with the reads of the same step.

for name in ["sgd", "rmsprop", "adagrad", "Adadelta", "adam", "adamax", "nadam"]:
    model = keras_probe.fill(Sequential([Dense(2, input_dim=2, use_bias=False)]))
    model.compile(loss="mse", optimizer=name)
    keras_probe.train(model)
