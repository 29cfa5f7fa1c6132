# interpreter: TFCODEMOD_TF21_PYTHON
import keras_probe
import tensorflow as tf
from tensorflow.keras.optimizers import SGD, Adam

for optimizer in [SGD(lr=0.1, decay=0.5), Adam(lr=0.1), tf.optimizers.RMSprop(0.1, decay=0.5)]:
    model = keras_probe.fill(tf.keras.Sequential([tf.keras.layers.Dense(2, input_dim=2)]))
    model.compile(optimizer, "mse")
    keras_probe.train(model)
print(model(tf.ones((1, 2))).numpy().shape)
