import tensorflow as tf

tf.flags.DEFINE_float("rate", 1, "")
tf.flags.DEFINE_integer("steps", None, "")
tf.flags.DEFINE_string("log_dir", "logs", "", flag_values=tf.flags.FlagValues())
