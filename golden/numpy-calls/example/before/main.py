import numpy as np
import tensorflow as tf

sess = tf.Session()
image = np.fromstring(record, dtype=np.uint8)
batch = np.stack(load(path) for path in paths)
