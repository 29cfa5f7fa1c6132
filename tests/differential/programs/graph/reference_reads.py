import tensorflow as tf
from arrays import show

count = tf.Variable(0.0)
with tf.control_dependencies([tf.assign_add(count, 1.0)]):
    after = tf.identity(count)
copy = tf.Variable(count.initialized_value() + 5)
with tf.Session() as session:
    print(session.run(tf.report_uninitialized_variables()).tolist(), count.dtype.name)
    tf.global_variables_initializer().run()
    show("reads", [after.eval(), after.eval(), copy.eval()])
