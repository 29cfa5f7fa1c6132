import tensorflow as tf

tf.app.flags.DEFINE_float("batch_size", 20, "examples in a step")
tf.app.flags.DEFINE_float("clip", 5, "the largest norm")
