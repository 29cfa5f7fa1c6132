import probe
import tensorflow as tf
from arrays import show

loss = tf.nn.l2_loss(tf.layers.dense(probe.constant("x", [4, 3]), 2) - 1)
optimizer, step = tf.train.MomentumOptimizer(0.5, 0.9), tf.train.get_or_create_global_step()
gradients, variables = zip(*optimizer.compute_gradients(loss))
train = optimizer.apply_gradients(zip(tf.clip_by_global_norm(gradients, 0.5)[0], variables), step)
with tf.Session() as session:
    probe.fill(session)
    probe.restore_old_checkpoint(session)
    for _ in range(3):
        session.run(train)
        show("progress", session.run([step, loss]))
