try:
    from google3.third_party.tensorflow.python.ops import control_flow_ops
except ImportError:
    from tensorflow.python.ops import control_flow_ops
import tensorflow.compat.v1 as tf

chosen = tf.cond(tf.constant(True), lambda: tf.ones([]), lambda: tf.zeros([]))
print(tf.Session().run(chosen))
