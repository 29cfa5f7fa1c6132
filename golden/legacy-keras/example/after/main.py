import os
os.environ["TF_USE_LEGACY_KERAS"] = "1"
import tensorflow as tf

logits = tf.layers.dense(tf.placeholder(tf.float32, [None, 784]), 10)
