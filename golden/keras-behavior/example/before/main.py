import tensorflow as tf

x = tf.placeholder(tf.float32, [None, 5, 2])
y = tf.keras.layers.LSTM(3)(x)
saver = tf.train.Saver()
