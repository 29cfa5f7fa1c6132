import tensorflow as tf

rows = tf.TensorArray(tf.float32, size=2).unpack(tf.placeholder(tf.float32, [2, 3]))
matrix = rows.pack()
