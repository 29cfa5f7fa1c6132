import numpy as np
import tensorflow as tf

sess = tf.Session()
single, double = np.ones(3, np.float32), np.ones(3)
print(single / 2.0, single / single.max(), single * np.sqrt(double), double / np.sqrt(2))
print(single[0] * np.sqrt(2), np.ones(3, np.uint8) + 100, np.ones(3, np.uint8) / 300)
single /= np.sqrt(2)
