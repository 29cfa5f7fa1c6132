# tolerance: 1e-3
import numpy as np
import tensorflow as tf
from arrays import show

point = tf.Variable([[3.0, 4.0]])
shift = tf.Variable(1.0)
unused = tf.Variable([5.0])
target = tf.placeholder(tf.float32, [2])
loss = tf.reduce_sum(tf.square(point - target) * [1.0, 4.0]) + tf.square(shift + 2)
Interface = tf.contrib.opt.ScipyOptimizerInterface
optimizers = [
    Interface(loss, options={"maxiter": 50}),
    Interface(loss, [point], var_to_bounds={point: ([2.0, -np.inf], np.inf)}),
    Interface(loss, equalities=[shift - 1], inequalities=[point[0, 1] - 3], method="SLSQP"),
]
with tf.Session() as session:
    for optimizer in optimizers:
        session.run(tf.global_variables_initializer())
        losses, steps = [], []
        optimizer.minimize(session, {target: [1.0, 2.0]}, [loss], steps.append, losses.append)
        show("found", session.run([point, shift, unused]))
        print(losses[0], steps[0].shape)
