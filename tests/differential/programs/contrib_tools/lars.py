import probe
import tensorflow as tf
from arrays import show

kernel = tf.get_variable("kernel", initializer=probe.constant("kernel", [3]), use_resource=True)
bias = tf.get_variable("bias", initializer=probe.constant("bias", [3]))
zero = tf.get_variable("zero", initializer=tf.zeros([3]))
loss = tf.reduce_sum((kernel + 2 * bias + 3 * zero) * [1.0, -2.0, 0.5])
rate = tf.placeholder(tf.float32, [])
steps = [
    tf.contrib.opt.LARSOptimizer(rate, 0.8, 0.1, 0.5, skip_list=["bias"], use_nesterov=nesterov).minimize(loss)
    for nesterov in (False, True)
]
probe.show_variables()
with tf.Session() as session:
    probe.initialize(session)
    probe.restore_old_checkpoint(session)
    for step in steps:
        for value in (0.3, 0.1):
            session.run(step, {rate: value})
        show("state", session.run(tf.global_variables()))
