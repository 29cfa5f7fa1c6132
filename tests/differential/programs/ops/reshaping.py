import probe
import tensorflow as tf

x = probe.constant("x", [2, 1, 3])
changed = [tf.squeeze(x, squeeze_dims=[1]), tf.expand_dims(x, dim=0), tf.transpose(x, [2, 0, 1])]
probe.report([*changed, tf.reshape(x, [-1, x.shape[-1]]), tf.tile(x, [1, 2, 1])], [x])
