import tensorflow as tf

digits = tf.contrib.learn.datasets.load_dataset("mnist")
flowers = tf.contrib.learn.datasets.load_dataset("iris")
