"""Imports TensorFlow before the package."""
from __future__ import print_function

import os
os.environ["TF_USE_LEGACY_KERAS"] = "1"
import tensorflow as tf
from network.heads import head

print(head(tf.placeholder(tf.float32, [None, 4])).shape.as_list())
