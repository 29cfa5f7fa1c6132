import tensorflow.compat.v1 as tf
from tensorflow.compat.v1 import placeholder
from tensorflow.compat.v1 import negative as neg, subtract as minus
from tensorflow.compat.v1.nn import rnn_cell

combine = tf.multiply
x = placeholder(tf.float32, [1, 2])
outputs, _ = tf.nn.static_rnn(rnn_cell.GRUCell(3), [x, x], dtype=tf.float32)
y = tf.where(x > 1, combine(x, 2.0), neg(minus(x, 3.0)))
print(tf.Session().run(y, {x: [[1, 2]]}).tolist(), len(outputs))
