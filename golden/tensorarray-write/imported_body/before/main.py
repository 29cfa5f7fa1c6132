import tensorflow as tf

import steps

_, counted = tf.while_loop(lambda i, _: i < 3, steps.body, [0, tf.TensorArray(tf.int32, size=3)])
with tf.Session() as session:
    print(session.run(counted.stack()).tolist())
