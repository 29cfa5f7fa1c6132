# interpreter: TFCODEMOD_TF215_PYTHON
import keras_probe
import tensorflow as tf
from tensorflow import keras

model = keras.Sequential([keras.layers.Rescaling(2.0, input_shape=(2,)), keras.layers.Dense(1)])
keras_probe.fill(model).save("model")
model.save_weights("weights/last")
keras_probe.predict(keras.models.load_model("model"))
print(tf.train.latest_checkpoint("weights"))
