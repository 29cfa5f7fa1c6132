import numpy as np
import tensorflow as tf

x = tf.placeholder(tf.float32)
loss = np.sum([tf.square(x), tf.abs(x)])
