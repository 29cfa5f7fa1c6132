import sys

import tensorflow as tf


def export(sheet, text):
    sheet.write(0, text)
    text.split(",")


def main():
    out = tf.TensorArray(tf.float32, size=1)
    out = out.write(0, 1.0)
    with tf.control_dependencies([out.write(0, 2.0).flow]):
        stacked = out.stack()
    out = sys.stdout
    out.write(str(stacked))
