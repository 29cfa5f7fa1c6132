import tensorflow as tf
from tensorflow.python.ops import control_flow_ops

x = tf.placeholder(tf.float32)
y = control_flow_ops.cond(x > 0, lambda: x, lambda: -x)
