import probe
import tensorflow as tf

x = probe.constant("x", [3, 4])
picked = [tf.gather(x, [2, 0]), tf.gather_nd(x, [[0, 1], [2, 3]]), tf.batch_gather(x, tf.constant([[0], [1], [3]]))]
probe.report([*picked, tf.boolean_mask(x, [True, False, True])], [x])
