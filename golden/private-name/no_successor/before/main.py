import tensorflow as tf
from tensorflow.python.framework import op_def_registry
from tensorflow.tools.tfprof import tfprof_log_pb2

x = tf.placeholder(tf.float32)
print(op_def_registry.get_registered_ops(), tfprof_log_pb2.OpLog())
