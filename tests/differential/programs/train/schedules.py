import tensorflow as tf
from arrays import show

step = tf.placeholder(tf.int32, [])
rates = [
    tf.train.exponential_decay(0.1, step, 4, 0.5, staircase=True),
    tf.train.polynomial_decay(0.1, step, 8, power=2.0),
    tf.train.piecewise_constant(step, [5], [0.1, 0.01]),
    tf.train.cosine_decay_restarts(0.1, step, 4),
    tf.train.inverse_time_decay(0.1, step, 2, 0.5),
    tf.train.natural_exp_decay(0.1, step, 2, 0.5),
]
with tf.Session() as session:
    for value in (0, 5, 6, 11):
        show(f"step {value}", session.run(tf.stack(rates), {step: value}))
