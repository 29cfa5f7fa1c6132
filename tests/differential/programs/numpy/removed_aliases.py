import numpy as np
import tensorflow as tf
from arrays import fixed, show

with tf.Session() as sess:
    x = sess.run(tf.constant(fixed("x", [2, 3])))
show("types", [x.astype(np.float), x.astype(np.int), x.astype(np.bool), np.float_(x), x.astype("Float64")])
show("limits", [np.minimum(x, np.Inf), np.maximum(x, np.NINF), np.isnan(np.NaN)])
show("functions", [np.product(x.shape), np.cumproduct(x), np.alltrue(x > 0), np.round_(x, 1), np.trapz(x)])
show("more", [np.asfarray([1, 2]), np.in1d([[1, 2]], [2]), np.msort(x), np.row_stack([x, x]), x.ptp(0)])
print(np.asscalar(np.ones(1)), np.lib.pad(x, 1, "constant").shape, np.mat(x).shape)
