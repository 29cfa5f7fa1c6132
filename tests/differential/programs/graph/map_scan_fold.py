import probe
import tensorflow as tf

x = probe.constant("x", [3, 2])
mapped = tf.map_fn(lambda pair: pair[0] * pair[1], (x, x + 1), dtype=tf.float32)
probe.report([mapped, tf.scan(lambda a, b: 0.5 * a + b, x), tf.foldr(tf.multiply, x)], [x])
