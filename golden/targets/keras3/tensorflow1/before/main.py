"""The `tf.keras` of TensorFlow 1, with a frozen batch normalisation."""
import tensorflow as tf

from report import fill, noise, show

tf.logging.set_verbosity(tf.logging.ERROR)
config = tf.ConfigProto(inter_op_parallelism_threads=1)
config.gpu_options.allow_growth = True
tf.keras.backend.set_session(tf.Session(config=config))

image = tf.keras.Input((2, 2, 2))
x = tf.keras.layers.Lambda(lambda x: tf.image.resize_bilinear(x, (4, 3)))(image)
x = tf.keras.layers.BatchNormalization(momentum=0.5)(x)
x = tf.keras.layers.BatchNormalization(trainable=False)(x)
x = tf.keras.layers.LSTM(2)(tf.reduce_sum(x, reduction_indices=2))
x = tf.keras.layers.Lambda(lambda x: tf.where(x[:, 0] > x[:, 1], x, -x))(x)
model = tf.keras.Model(image, x)
fill(model)
model.compile("sgd", "mse")
show("loss", model.fit(noise(4, 2, 2, 2), noise(4, 2), 2, shuffle=False, verbose=0).history["loss"])
model._make_predict_function()
show("outputs", model.predict(noise(2, 2, 2, 2), verbose=0))
