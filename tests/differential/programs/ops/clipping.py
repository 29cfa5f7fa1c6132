import probe
import tensorflow as tf

x, y = probe.constant("x", [2, 3]), probe.constant("y", [2])
clipped, norm = tf.clip_by_global_norm([x, y], 0.5)
others = [tf.clip_by_value(x, -0.3, 0.3), tf.clip_by_norm(x, 0.5, [1]), tf.clip_by_average_norm(x, 0.1)]
probe.report([clipped, norm, others, tf.norm(x, axis=1, keep_dims=True)], [x, y])
