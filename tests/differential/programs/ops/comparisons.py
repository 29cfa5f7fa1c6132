import probe
import tensorflow as tf

x, y = tf.constant([1, 2, 3]), tf.constant([3, 2, 1])
print(x == y, x != y, x == x, x in [y], {x: "a key"}[x])
probe.report([tf.equal(x, y), tf.logical_xor(x > 1, y > 1), tf.reduce_any(~(x <= y))])
