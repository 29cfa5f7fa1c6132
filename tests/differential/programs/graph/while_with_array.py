import probe
import tensorflow as tf

x = probe.constant("x", [3, 2])


def body(step, squares):
    return step + 1, squares.write(step, x[step] ** 2)


_, squares = tf.while_loop(lambda step, _: step < 3, body, [0, tf.TensorArray(tf.float32, 0, dynamic_size=True)])
probe.report(squares.stack(), [x])
