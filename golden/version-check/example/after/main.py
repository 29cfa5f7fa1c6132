import tensorflow as tf

assert tf.__version__.startswith(("1.", "2.")), "needs TensorFlow 1"
x = tf.placeholder(tf.float32)
