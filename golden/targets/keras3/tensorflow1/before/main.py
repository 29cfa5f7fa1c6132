"""The `tf.keras` of TensorFlow 1, with a frozen batch normalisation."""
import tensorflow as tf

from report import fill, noise, show

image = tf.keras.Input((2, 2, 2))
x = tf.keras.layers.Lambda(lambda x: tf.image.resize_bilinear(x, (4, 3)))(image)
x = tf.keras.layers.BatchNormalization(momentum=0.5)(x)
x = tf.keras.layers.BatchNormalization(trainable=False)(x)
x = tf.keras.layers.LSTM(2)(tf.reduce_sum(x, reduction_indices=2))
model = tf.keras.Model(image, x)
fill(model)
model.compile("sgd", "mse")
show("loss", model.fit(noise(4, 2, 2, 2), noise(4, 2), 2, shuffle=False, verbose=0).history["loss"])
show("outputs", model.predict(noise(2, 2, 2, 2), verbose=0))
