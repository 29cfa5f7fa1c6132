import sys

import tensorflow as tf


def main(is_eager):
    if is_eager:
        tf.enable_eager_execution()
    x = tf.log(tf.ones([2]))
    print(x.numpy().tolist() if is_eager else tf.Session().run(x), x.shape[0].value)


main("--graph" not in sys.argv)
