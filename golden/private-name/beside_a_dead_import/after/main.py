if False:
    from internal.tensorflow.python.ops import control_flow_ops
else:
    pass
import tensorflow.compat.v1 as tf

chosen = tf.cond(tf.constant(True), lambda: tf.ones([]), lambda: tf.zeros([]))
print(tf.Session().run(chosen))
