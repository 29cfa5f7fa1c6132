import tensorflow as tf

flatten = tf.contrib.layers.flatten
