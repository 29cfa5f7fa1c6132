import numpy as np
import tensorflow as tf

sess = tf.Session()
pairs = np.array(list(zip(images, labels)))
weights = np.load("vgg16.npy").item()
