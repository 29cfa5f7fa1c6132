import random

import numpy as np
import tensorflow as tf

sess = tf.Session()
np.set_printoptions(threshold=np.inf)
table = np.zeros((4, 4), dtype="float32")
floats = np.frombuffer(table.tobytes(), np.int32).astype("float64")
rows = np.vstack(list(map(abs, table))), np.hstack(list({1: table}.values()))
total = sum(row.size for row in table)
grid = np.linspace(0, 1, int(np.ceil(7 / 2)))
inverse = np.unique(table.ravel(), return_inverse=True)[1]
corner = [slice(0, 2)] * 2
print(table[tuple(corner)], random.sample(list(set("abc")), 2))
