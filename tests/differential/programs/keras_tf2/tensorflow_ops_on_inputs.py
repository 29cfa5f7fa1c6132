# interpreter: TFCODEMOD_TF215_PYTHON
import keras_probe
import tensorflow as tf

x = tf.keras.Input((3,))
model = tf.keras.Model(x, tf.reduce_sum(tf.keras.layers.Dense(2)(x), axis=1, keepdims=True))
keras_probe.predict(keras_probe.fill(model))
print(model(tf.ones((1, 3))).numpy())
