# interpreter: TFCODEMOD_TF215_PYTHON
import keras_probe
import tensorflow as tf
from keras import backend as K
from keras.layers import Dense, Input
from keras.models import Model
from keras.optimizers import Adam

x = Input((2,))
y = tf.nn.gelu(Dense(2)(x))
model = keras_probe.fill(Model(x, K.square(y)))
model.compile(Adam(learning_rate=0.1, weight_decay=0.1), lambda a, b: K.mean(K.abs(a - b)))
keras_probe.train(model)
print([layer.name for layer in model.layers], model(tf.ones((1, 2))).numpy().shape)
