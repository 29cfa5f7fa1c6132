import probe
import tensorflow as tf
from arrays import show

optimizers = [
    tf.train.GradientDescentOptimizer(0.1),
    tf.train.MomentumOptimizer(0.1, 0.9, use_nesterov=True),
    tf.train.AdamOptimizer(0.1, beta1=0.5),
    tf.train.RMSPropOptimizer(0.1, momentum=0.5, centered=True),
    tf.train.AdagradOptimizer(0.1),
    tf.train.AdadeltaOptimizer(1.0),
    tf.train.FtrlOptimizer(0.1, l1_regularization_strength=0.01),
]
weights = [tf.Variable([1.0, -2.0], name="w") for _ in optimizers]
steps = [optimizer.minimize(tf.reduce_sum(w**4) / 8) for optimizer, w in zip(optimizers, weights)]
probe.show_variables()
with tf.Session() as session:
    probe.initialize(session)
    for _ in range(3):
        session.run(steps)
    show("weights", session.run(weights))
