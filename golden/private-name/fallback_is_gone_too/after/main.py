import tensorflow as tf

try:
    from tensorflow.compat.v1.nest import is_nested as is_sequence
except ImportError:
    from tensorflow.python.ops.rnn import _is_sequence as is_sequence
try:
    from tensorflow.compat.v1.layers import Dense
except ImportError:
    Dense = None
try:
    from tensorflow.tools.tfprof import tfprof_log_pb2
except ImportError:
    tfprof_log_pb2 = None

print(is_sequence([1]), Dense(2)(tf.placeholder(tf.float32, [1, 3])).name)
