import numpy as np
import tensorflow as tf
from arrays import fixed, show

sentences = ["a b c", "d e", "f"]
ids = np.array([[ord(word) for word in sentence.split()] for sentence in sentences])
print(ids.dtype, ids.shape, ids[[2, 0]].tolist())
alike = np.array([sentence.split()[:1] for sentence in sentences]), np.array([s.split() for s in ["a b"]])
print([array.shape for array in alike])
history = []
for step in range(3):
    history.append([fixed("state%d" % step, [4]), step, 0.5])
history = np.array(history)
x = tf.placeholder(tf.float32, [None, 4])
weights = [tf.Variable(fixed("w", [4, 2])), tf.Variable(fixed("b", [2]))]
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    show("states", sess.run(x * 2, {x: np.vstack(history[:, 0])}))
    halved = np.array(sess.run(tf.trainable_variables())) / 2
show("halved", list(halved))
