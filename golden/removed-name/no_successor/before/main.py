import tensorflow as tf
from tensorflow.models.image.cifar10 import cifar10

tf.RegisterShape("Pool")(None)
devices = tf.config.experimental_list_devices()
pooled = tf.image.roi_pooling(tf.placeholder(tf.float32), cifar10.inputs())
