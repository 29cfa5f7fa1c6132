# interpreter: TFCODEMOD_TF21_PYTHON
import itertools

import keras_probe
import tensorflow as tf
from arrays import show


@tf.function
def double(x):
    return 2 * x


model = tf.keras.Sequential([tf.keras.layers.GRU(3, input_shape=(3, 2)), tf.keras.layers.Softmax()])
keras_probe.fill(model).compile("sgd", "mse", ["accuracy"], experimental_run_tf_function=False)
data = double(keras_probe.inputs(model)).numpy(), keras_probe.targets(model)
log = model.fit_generator((pair for pair in itertools.repeat(data)), 2, verbose=0)
print(sorted(log.history))
show("classes", model.predict_classes(data[0]))
