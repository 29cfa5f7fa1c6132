import probe
import tensorflow as tf

x = probe.constant("x", [3, 4])
slices = [x[1], x[:, ::-2], x[..., None, 1:3], tf.slice(x, [1, 0], [-1, 2])]
probe.report([*slices, tf.strided_slice(x, [0, 0], [3, -1], [2, 1])], [x])
