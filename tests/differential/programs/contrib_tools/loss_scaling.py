import probe
import tensorflow as tf
from arrays import show

precision = tf.contrib.mixed_precision
table = tf.get_variable("table", initializer=probe.constant("table", [3, 2]))
gain = tf.placeholder(tf.float32, [])
loss = tf.reduce_sum(tf.gather(table, [0, 2]) ** 2) * gain
manager = precision.ExponentialUpdateLossScaleManager(4, 2, decr_ratio=0.25)
step = precision.LossScaleOptimizer(tf.train.MomentumOptimizer(0.1, 0.9), manager).minimize(
    loss, tf.train.get_or_create_global_step()
)
steady = precision.LossScaleOptimizer(tf.train.GradientDescentOptimizer(0.1), precision.FixedLossScaleManager(8))
gradient = tf.convert_to_tensor(steady.compute_gradients(loss)[0][0])
probe.show_variables()
with tf.Session() as session:
    probe.initialize(session)
    probe.restore_old_checkpoint(session)
    for outcome in "+++-+-+----++":
        session.run(step, {gain: 1.0 if outcome == "+" else float("inf")})
        print(outcome, *session.run([v for v in tf.global_variables() if v.shape.ndims == 0]))
    show("table", session.run([table, gradient], {gain: 1.0}))
