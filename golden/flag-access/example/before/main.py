import tensorflow as tf

tf.flags.DEFINE_integer("steps", 3, "How long to train.")
FLAGS = tf.flags.FLAGS
FLAGS._parse_flags()
for name, value in sorted(FLAGS.__flags.items()):
    print(name, value)
