import tensorflow as tf
from tf_legacy import flag_values
import sys

tf.flags.DEFINE_integer("steps", 3, "How long to train.")
FLAGS = tf.flags.FLAGS
FLAGS(sys.argv, known_only=True)
for name, value in sorted(flag_values.as_dict(FLAGS).items()):
    print(name, value)
