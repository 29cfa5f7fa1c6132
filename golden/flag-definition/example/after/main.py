import tensorflow as tf

tf.flags.DEFINE_string("log_dir", "logs", "Where summaries go.", allow_override=True)
tf.flags.DEFINE_integer("steps", int(1e4), "How long to train.")
tf.flags.DEFINE_float("margin", 0.2, "Of the triplet loss.")
print(tf.flags.FLAGS.log_dir, tf.flags.FLAGS.steps, tf.flags.FLAGS.margin)
