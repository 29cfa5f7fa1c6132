import tensorflow as tf
import tensorflow.python.ops.math_ops as math_ops
from tensorflow.python import pywrap_tensorflow
from tensorflow.python.framework import dtypes, ops
from tensorflow.python.layers.core import Dense
from tensorflow.python.ops import array_ops, control_flow_ops
from tensorflow.python.ops.init_ops import ones_initializer as ones
from tensorflow.python.platform import flags, gfile, tf_logging as logging
from tensorflow.python.training import moving_averages
from tensorflow.python.util import nest

flags.DEFINE_integer("width", 2, "")
x = tf.placeholder(dtypes.float32, [None, flags.FLAGS.width])
with ops.name_scope(None, "head", [x]):
    y = Dense(1, kernel_initializer=ones())(x)
y = control_flow_ops.with_dependencies([x], math_ops.square(array_ops.identity(y)))
y = control_flow_ops.cond(tf.size(y) > 0, lambda: y, lambda: -y)
y = tf.python.ops.math_ops.sqrt(y)
update = moving_averages.assign_moving_average(tf.Variable(0.0), 1.0, 0.5, zero_debias=False)
logging.debug(pywrap_tensorflow.NewCheckpointReader)
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    print(session.run(y, {x: [[1, 2]]}).tolist(), session.run(update))
print(nest.is_sequence([1]), gfile.Exists("main.py"))
