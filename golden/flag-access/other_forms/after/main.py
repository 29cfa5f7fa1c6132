import tensorflow as tf
from tf_legacy import flag_values
import sys

flags = tf.app.flags
flags.DEFINE_float("rate", 0.5, "")
FLAGS = flags.FLAGS
rest = FLAGS(sys.argv, known_only=True)[1:]
FLAGS._parse_flags(args=["--rate=1"])
print(flag_values.as_dict(FLAGS), flag_values.as_dict(FLAGS))
FLAGS.__flags["rate"] = 2.0
FLAGS.rate = FLAGS.momentum = 0.9
