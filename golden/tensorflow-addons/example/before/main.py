import tensorflow as tf
import tensorflow_addons as tfa

model = tf.keras.Sequential([tfa.layers.InstanceNormalization()])
