import tensorflow as tf

tf.flags.DEFINE_float("rate", 0.5, "")
print(tf.flags.FLAGS.__flags)
