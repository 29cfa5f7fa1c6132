import tensorflow as tf
from arrays import show

value = tf.Variable([1.0, 2.0, 3.0])
steps = [tf.assign_add(value, [1.0] * 3), tf.scatter_update(value, [0], [9.0]), value[1:].assign([0.5, 0.25])]
steps += [tf.scatter_nd_add(value, [[2]], [1.0]), tf.assign(value, [7.0], validate_shape=False)]
with tf.Session() as session:
    session.run(tf.initialize_all_variables())
    for step in steps:
        show(step.op.type, session.run(step))
