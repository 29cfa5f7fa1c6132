# interpreter: TFCODEMOD_TF14_PYTHON
import tensorflow as tf

tf.flags.DEFINE_string("log_dir", "logs", "")
tf.flags.DEFINE_integer("margin", 0.25, "")
tf.flags.DEFINE_boolean("shuffle", True, "")
FLAGS = tf.flags.FLAGS
FLAGS._parse_flags()
for name, value in sorted(FLAGS.__flags.items()):
    print(name, value)
