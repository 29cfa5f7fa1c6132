import argparse
import sys

import tensorflow as tf
from tf_legacy import python2

FLAGS = tf.flags.FLAGS
options = argparse.ArgumentParser().parse_args()
print(python2.decode(FLAGS.start, "utf-8"), python2.decode(options.end, "utf-8"), python2.decode(sys.argv[1], "utf-8"))
print(sys.stdin.buffer.read().decode("utf-8"))
