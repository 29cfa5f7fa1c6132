import keras_probe
import tensorflow as tf
from arrays import fixed, show

data = tf.data.Dataset.from_tensor_slices((fixed("x", (4, 2)), fixed("y", (4, 1))))
x, y = data.repeat().batch(2).make_one_shot_iterator().get_next()
start = tf.keras.Input(tensor=x)
model = keras_probe.fill(tf.keras.Model(start, tf.keras.layers.Dense(1)(start)))
model.compile("sgd", "mse", target_tensors=[y])
model.fit(epochs=2, steps_per_epoch=2, verbose=0)
show("weights", model.get_weights())
