import tensorflow as tf
from tensorflow.core.framework import types_pb2
from tensorflow.python.client import device_lib

try:
    from tensorflow.python.ops.control_flow_ops import cond
except ImportError:
    cond = tf.cond
print(device_lib.list_local_devices(), types_pb2.DT_FLOAT, tf.Session())
