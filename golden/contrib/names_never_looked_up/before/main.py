import importlib

import tensorflow as tf

ORIGINS = {"GRUCell": "tensorflow.contrib.rnn.GRUCell"}
json = importlib.import_module("json")
contrib = getattr(tf, "contrib", None)
try:
    estimator = getattr(tf, "estimator")
except AttributeError:
    estimator = None


@tf.function
def double(x):
    return 2 * x
