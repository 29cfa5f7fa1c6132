import tensorflow_addons as tfa

normalize = tfa.layers.InstanceNormalization()
