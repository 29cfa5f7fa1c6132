import os

os.environ.setdefault("TF_USE_LEGACY_KERAS", "1")
import tensorflow as tf

y = tf.layers.dense(tf.placeholder(tf.float32, [None, 4]), 2)
