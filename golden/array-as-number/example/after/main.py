import numpy as np
import tensorflow as tf

bias = tf.Variable(tf.zeros([1]))
with tf.Session() as sess:
    print("bias %.3f" % np.squeeze(sess.run(bias)), int(np.squeeze(np.random.choice(10, 1))))
