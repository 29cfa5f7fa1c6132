from distutils.version import LooseVersion

import tensorflow as tf

if LooseVersion(tf.__version__) >= LooseVersion("2.0"):
    raise ImportError("needs TensorFlow 1")
if int(tf.VERSION.split(".")[0]) == 1:
    stack = tf.stack
else:
    stack = tf.pack
x = tf.placeholder(tf.float32)
