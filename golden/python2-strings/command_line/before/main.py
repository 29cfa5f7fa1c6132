import argparse
import sys

import tensorflow as tf

FLAGS = tf.flags.FLAGS
options = argparse.ArgumentParser().parse_args()
print(FLAGS.start.decode("utf-8"), options.end.decode("utf-8"), sys.argv[1].decode("utf-8"))
print(sys.stdin.buffer.read().decode("utf-8"))
