import random

import numpy as np
import tensorflow as tf

sess = tf.Session()
np.set_printoptions(threshold=np.nan)
table = np.zeros((4, 4), dtype="Float32")
floats = np.fromstring(table.tobytes(), np.int32).astype("Float64")
rows = np.vstack(map(abs, table)), np.hstack({1: table}.values())
total = np.sum(row.size for row in table)
grid = np.linspace(0, 1, np.ceil(7 / 2))
inverse = np.unique(table, return_inverse=True)[1]
corner = [slice(0, 2)] * 2
print(table[corner], random.sample(set("abc"), 2))
