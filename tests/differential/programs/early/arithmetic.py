# interpreter: TFCODEMOD_TF012_PYTHON
import tensorflow as tf
from arrays import fixed, show

x = tf.constant(fixed("x", [2, 2, 3]))
rows = tf.unpack(x, axis=1)
products = tf.batch_matmul(x, x, adj_y=True)
picked = tf.select(x > 0, tf.mul(x, 2.0), tf.neg(tf.sub(x, 1.0)))
left, middle, right = tf.split(2, 3, x)
joined = tf.concat(2, [right, middle, left])
results = [tf.pack(rows[::-1]), products, picked, joined, tf.complex_abs(tf.complex(x, x))]
show("results", tf.Session().run(results + [tf.reverse(x, [False, True, True])]))
