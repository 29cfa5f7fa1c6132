import probe
import tensorflow as tf

x = probe.constant("x", [1, 2])
shapes = [tf.TensorShape([]), tf.TensorShape([None, 2])]
grown = tf.while_loop(lambda n, rows: n < 3, lambda n, rows: (n + 1, tf.concat([rows, rows[-1:] * x], 0)), [0, x], shapes)
probe.report(grown, [x])
