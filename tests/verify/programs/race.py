import sys

import numpy as np
import tensorflow.compat.v1 as tf

tf.disable_v2_behavior()
inner, outer = (tf.Variable(np.random.rand(9, 9), name=name) for name in ("inner", "outer"))
slow = tf.matmul(tf.matmul(inner, inner), inner)
# Nothing orders the next two lines, and each side is made to lean another way.
late, early = (slow, inner * 1) if sys.version_info < (3, 8) else (inner * 1, slow)
lean = [0 * late[0, 0], 0 * early[0, 0]]
first = tf.assign(inner, tf.matmul(tf.ones([9, 9], tf.float64) + lean[0], outer) / 9)
second = tf.assign(outer, tf.eye(9, dtype=tf.float64) + lean[1])

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    print(session.run([first, second])[0][0, 0])
