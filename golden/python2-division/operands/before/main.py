import argparse

import numpy as np
import tensorflow as tf

flags = tf.app.flags
flags.DEFINE_integer("size", 64, "")
flags.DEFINE_float("rate", 0.5, "")
FLAGS = flags.FLAGS
parser = argparse.ArgumentParser()
parser.add_argument("--num-steps", type=int)
args = parser.parse_args()
print FLAGS.size / 4, FLAGS.rate / 4, args.num_steps / 10

counts, weights = np.arange(6), np.ones(6)
print counts / 2, weights / 2, counts.astype("float32") / 2, counts.mean() / 2
print np.divide(counts, 4), np.divide(weights, 4)

images = tf.placeholder(tf.float32, [8, 28, 28, 4])
print images / 255, images.get_shape()[1] / 2, tf.shape(images)[0] / 2, tf.argmax(images, 1) / 2

total = 0
for weight in weights:
    total += weight
print total / 6
steps = 7
steps /= (  # a comment with a / in it
    2)


def unknown(a, b, width=8):
    print a / b, int(a / b), width / 2
    return tf.reshape(a, [-1, b / 2])


def blurred(image, kernel):
    return tf.nn.conv2d(image, kernel / kernel.sum(), [1, 1, 1, 1], "SAME")
