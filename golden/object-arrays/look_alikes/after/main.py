import numpy as np
import tensorflow as tf

sess = tf.Session()
grid = np.array([[row * column for column in range(3)] for row in range(3)])
square, stacked = np.array([[1, 2], [3, 4]]), np.array([np.zeros(4), np.ones(4)])
points = np.array(list(zip(range(3), [0.5, 1.5, 2.5])))
told = np.array([[1, 2], [3]], dtype=object)
padded = np.array([([1] * n + [0] * 5)[:5] for n in range(3)])
np.save("grid.npy", grid)
again, careful = np.load("grid.npy"), np.load("a.npy", allow_pickle=False).item()
