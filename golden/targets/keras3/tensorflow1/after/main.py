"""The `tf.keras` of TensorFlow 1, with a frozen batch normalisation."""
# tfcodemod: converted (keras3)
import os
import tensorflow as tf

from report import fill, noise, show
from tf_legacy import keras_ops
from tf_legacy import keras_tensorflow
import keras
from keras import ops
from tf_legacy import keras_layers


tf.get_logger().setLevel("ERROR")
os.environ["TF_FORCE_GPU_ALLOW_GROWTH"] = "true"

image = keras.Input((2, 2, 2))
x = keras.layers.Lambda(lambda x: keras_tensorflow.resize_images(x, (4, 3), method="bilinear"))(image)
x = keras_layers.BatchNormalizationV1(momentum=0.5)(x)
x = keras_layers.BatchNormalizationV1(trainable=False)(x)
x = keras.layers.LSTM(2, recurrent_activation=keras_layers.hard_sigmoid)(ops.sum(x, axis=2))
x = keras.layers.Lambda(lambda x: keras_ops.where_by_row(x[:, 0] > x[:, 1], x, -x))(x)
model = keras.Model(image, x)
fill(model)
model.compile("sgd", "mse")
show("loss", model.fit(noise(4, 2, 2, 2), noise(4, 2), 2, shuffle=False, verbose=0).history["loss"])
show("outputs", model.predict(noise(2, 2, 2, 2), verbose=0))
