import tensorflow as tf
from tensorflow import neg, placeholder, sub as minus
from tensorflow.models.rnn import rnn, rnn_cell

tf.python.control_flow_ops = tf
combine = tf.mul
x = placeholder(tf.float32, [1, 2])
outputs, _ = rnn.rnn(rnn_cell.GRUCell(3), [x, x], dtype=tf.float32)
y = tf.select(x > 1, combine(x, 2.0), neg(minus(x, 3.0)))
print(tf.Session().run(y, {x: [[1, 2]]}).tolist(), len(outputs))
