import probe
import tensorflow as tf

x = probe.constant("x", [2, 3])
modes = ["CONSTANT", "REFLECT", "SYMMETRIC"]
probe.report([tf.pad(x, [[1, 0], [0, 2]], mode) for mode in modes], [x])
