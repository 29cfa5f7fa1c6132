import tensorflow as tf

flags = [True, False]
x = tf.reverse(tf.placeholder(tf.float32, [2, 2]), flags)
tf.scalar_summary(["low", "high"], tf.pack([tf.reduce_min(x), tf.reduce_max(x)]))
stack = tf.nn.rnn_cell.MultiRNNCell([tf.nn.rnn_cell.GRUCell(2)] * 3)
