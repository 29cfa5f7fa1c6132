import numpy as np
import tensorflow as tf

x = tf.placeholder(tf.float32, [2])
session = tf.Session()
losses = [session.run(tf.square(x), {x: [1, 2]}) for _ in range(2)]
print(np.mean(losses), np.prod(x.shape.as_list()), np.sum([tf.abs(x).eval({x: [1, 2]}, session)]))
