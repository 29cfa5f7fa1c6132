import numpy as np
import tensorflow as tf
from arrays import fixed, show

with tf.Session() as sess:
    image = sess.run(tf.constant(fixed("image", [2, 2])))
examples = [[image * label, np.eye(3)[label]] for label in range(3)]
np.save("examples.npy", examples)
loaded = np.load("examples.npy", allow_pickle=True)
print(loaded.shape, loaded.dtype)
np.random.seed(0)
show("shuffled", [label for _, label in np.random.permutation(examples)])
