import numpy as np
import scipy.linalg
import scipy.stats
import tensorflow as tf
from arrays import fixed, show

with tf.Session() as sess:
    x = sess.run(tf.constant(fixed("x", [3, 3]))).astype(np.float64)
square = x.dot(x.T) + np.eye(3)
show("numpy", [np.reshape(x, newshape=[9]), np.percentile(x, 30, interpolation="lower")])
show("more", [np.histogram(x, 2, normed=True)[0], np.unravel_index(4, dims=(2, 3))])
show("inverse", np.unique(np.array([[3, 1], [1, 2]]), return_inverse=True)[1])
root, _ = scipy.linalg.sqrtm(square, disp=False)
show("scipy", [root, scipy.linalg.eigh(square, eigvals=(0, 1))[0], scipy.linalg.solve(square, x[0], sym_pos=True)])
print(scipy.stats.mode([1, 2, 2])[0][0], scipy.stats.mode([[1, 2], [1, 3]])[0].shape)
