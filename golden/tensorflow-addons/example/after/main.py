import tensorflow as tf
from tf_legacy import tfa_layers

model = tf.keras.Sequential([tfa_layers.InstanceNormalization()])
