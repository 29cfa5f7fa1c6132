import tensorflow as tf

square = tf.ones((2, 2))
print(tf.reshape(square, -1), tf.reshape(square, shape=(4)), tf.reshape(square, (4,)))
