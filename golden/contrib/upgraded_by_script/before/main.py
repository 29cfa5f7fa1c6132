import tensorflow as tf

inputs = tf.compat.v1.placeholder(tf.float32, [None, 2, 3])
print(tf.contrib.layers.flatten(inputs).shape, tf.contrib.rnn.GRUCell(3).state_size)
