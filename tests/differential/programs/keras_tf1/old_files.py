import keras_probe
import tensorflow as tf
from arrays import RECORDING

tf.reset_default_graph()
model = tf.keras.Sequential([tf.keras.layers.LSTM(2, input_shape=(3, 2)), tf.keras.layers.Dense(1)])
if RECORDING:
    keras_probe.fill(model).save_weights("kept/weights")
    model.compile("adam", "mse")
    model.save("kept/model.h5")
model.load_weights("kept/weights")
keras_probe.predict(model)
keras_probe.train(tf.keras.models.load_model("kept/model.h5"), steps=1)
