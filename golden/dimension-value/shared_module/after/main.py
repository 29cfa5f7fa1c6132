import tensorflow as tf
from measures import mean

with tf.GradientTape():
    print(mean(tf.ones([1, 4])).numpy().tolist())
