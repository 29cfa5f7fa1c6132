import numpy as np
import tensorflow as tf
from tensorflow.python.platform import flags

flags.DEFINE_integer("train_size", np.inf, "")
tf.app.flags.DEFINE_string(flag_name="depth", default_value=3, docstring="")
tf.app.flags.DEFINE_integer("shuffle", True, "")
tf.app.flags.DEFINE_string("verbosity", "low", "")
