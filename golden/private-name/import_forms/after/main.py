import tensorflow.compat.v1 as tf
from tensorflow.compat.v1.layers import Dense
from tensorflow.python.ops import control_flow_ops
from tensorflow.compat.v1 import ones_initializer as ones
from tensorflow.python.training import moving_averages

tf.flags.DEFINE_integer("width", 2, "")
x = tf.placeholder(tf.float32, [None, tf.flags.FLAGS.width])
with tf.name_scope(None, "head", [x]):
    y = Dense(1, kernel_initializer=ones())(x)
y = control_flow_ops.with_dependencies([x], tf.square(tf.identity(y)))
y = tf.cond(tf.size(y) > 0, lambda: y, lambda: -y)
y = tf.sqrt(y)
update = moving_averages.assign_moving_average(tf.Variable(0.0), 1.0, 0.5, zero_debias=False)
tf.logging.debug(tf.train.NewCheckpointReader)
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    print(session.run(y, {x: [[1, 2]]}).tolist(), session.run(update))
print(tf.nest.is_nested([1]), tf.gfile.Exists("main.py"))
