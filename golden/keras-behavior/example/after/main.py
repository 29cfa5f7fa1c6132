import tensorflow as tf
from tf_legacy import keras_behavior

keras_behavior.name_weights_after_recurrent_layer()

x = tf.placeholder(tf.float32, [None, 5, 2])
y = tf.keras.layers.LSTM(3)(x)
saver = tf.train.Saver()
