import tensorflow as tf

flags = tf.app.flags
flags.DEFINE_float("rate", 0.5, "")
FLAGS = flags.FLAGS
rest = FLAGS._parse_flags()
FLAGS._parse_flags(args=["--rate=1"])
print(FLAGS.__dict__["__flags"], vars(FLAGS)["__flags"])
FLAGS.__flags["rate"] = 2.0
FLAGS.rate = FLAGS.momentum = 0.9
