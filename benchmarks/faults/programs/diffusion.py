"""A simulation in a while loop, with no training and only a summary at its end."""
import numpy as np
import tensorflow as tf

np.random.seed(0)
heat = tf.constant(np.random.randint(0, 100, (8, 8)) / 10, tf.float32)


def advance(step, field, peaks):
    around = tf.roll(field, 1, axis=0) + tf.roll(field, -1, axis=1)
    field += 0.2 * (around / 2 - field)
    return step + 1, 0.98 * field, peaks.write(step, tf.reduce_max(field, axis=0))


start = [0, heat, tf.TensorArray(tf.float32, 5)]
_, field, peaks = tf.while_loop(lambda step, *_: step < 5, advance, start)
small = tf.image.resize_bilinear(field[None, :, :, None], [5, 5], align_corners=True)
with tf.Session() as session:
    coarse, highs = session.run([small, peaks.stack()])
print("centre %.4f" % coarse[0, 5 // 2, 1, 0], "peaks", highs.mean(axis=1).round(3))
