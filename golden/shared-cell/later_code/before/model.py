import tensorflow as tf

x = tf.placeholder(tf.float32, [None, None, 8])
cell = tf.nn.rnn_cell.GRUCell(8)
tied = tf.nn.rnn_cell.MultiRNNCell([cell] * 2)
outputs = tf.nn.bidirectional_dynamic_rnn(tied, tied, x, dtype=tf.float32)
