import probe
import tensorflow as tf

ranges = [tf.range(1, 7, 2), tf.range(0.0, 1.0, 0.3), tf.lin_space(0.0, 1.0, 3)]
filled = [tf.constant([1, 2], shape=[4]), tf.fill([2], 0.5), tf.ones_like(tensor=[1, 2])]
probe.report([ranges, filled, tf.one_hot([0, -1, 2], 3, 5.0, -1.0)])
