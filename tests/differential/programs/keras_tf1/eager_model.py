import keras_probe
import tensorflow as tf
from arrays import fixed, show

tf.enable_eager_execution()
model = tf.keras.Sequential([tf.keras.layers.GRU(2, input_shape=(3, 2)), tf.keras.layers.Dense(1)])
keras_probe.fill(model)
with tf.GradientTape() as tape:
    loss = tf.reduce_mean(model(tf.constant(fixed("x", (2, 3, 2)))) ** 2)
gradients = tape.gradient(loss, model.variables)
tf.train.AdamOptimizer(0.1).apply_gradients(zip(gradients, model.variables))
show("weights", model.get_weights())
