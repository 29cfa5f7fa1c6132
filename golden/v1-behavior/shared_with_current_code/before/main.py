import tensorflow as tf
from measures import log_loss

with tf.GradientTape() as tape:
    print(log_loss(tf.ones([2])).numpy().tolist(), tf.executing_eagerly())
