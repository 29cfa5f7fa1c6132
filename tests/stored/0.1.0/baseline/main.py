import numpy as np
import tensorflow as tf

x = tf.placeholder(tf.float32, [None, 2])
y = tf.mul(x, np.float(2))
print "width", x.get_shape()[1].value
