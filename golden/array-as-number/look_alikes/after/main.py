import numpy as np
import tensorflow as tf

x = tf.placeholder(tf.float32, [None, 4])
sess = tf.Session()
table = np.zeros((3, 3))
print(float(sess.run(tf.reduce_mean(x))), int(x.shape[1]), int(x.get_shape()[1]))
print(int(table[0, 1]), int(table[0][1]), int(np.argmax(table)), int(table.sum(0)[1]))
print(int(np.random.choice(10)), int(np.ceil(7 / 2)), int(np.prod(table.shape)), "%s" % table)
print([float(number) for number in np.arange(3)], float(np.dot(table[0], table[1])))
