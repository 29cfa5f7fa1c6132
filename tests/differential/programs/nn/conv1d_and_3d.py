import probe
import tensorflow as tf

line, cube = probe.constant("line", [1, 6, 2]), probe.constant("cube", [1, 3, 3, 3, 1])
short = tf.nn.conv1d(value=line, filters=tf.get_variable("short", [3, 2, 2]), stride=2, padding="SAME")
deep = tf.nn.conv3d(cube, tf.get_variable("deep", [2, 2, 2, 1, 2]), [1] * 5, "VALID")
probe.report([short, deep], [line, cube])
