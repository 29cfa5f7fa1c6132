import tensorflow as tf
from measures import mean

x = tf.placeholder(tf.float32, [None, 2])
print(mean(x), x.shape[1].value)
