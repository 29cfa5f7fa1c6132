import numpy as np
import tensorflow as tf
from tf_legacy import numpy1

sess = tf.Session()
pairs = numpy1.array(list(zip(images, labels)))
weights = np.load("vgg16.npy", allow_pickle=True).item()
