import numpy as np
import tensorflow as tf

sess = tf.Session()
image = np.frombuffer(record, dtype=np.uint8).copy()
batch = np.stack([load(path) for path in paths])
