import tensorflow as tf
from arrays import show

initializers = [
    tf.constant_initializer([1, 2, 3, 4]),
    tf.zeros_initializer,
    tf.random_normal_initializer(0, 0.1, seed=1, dtype=tf.float32),
    tf.truncated_normal_initializer(stddev=0.1, seed=2),
    tf.glorot_uniform_initializer(seed=3),
    tf.variance_scaling_initializer(2.0, seed=4),
    tf.orthogonal_initializer(seed=5),
    tf.uniform_unit_scaling_initializer(seed=6),
]
variables = [tf.get_variable(f"v{n}", [2, 2], initializer=each) for n, each in enumerate(initializers)]
with tf.Session() as session:
    session.run(tf.variables_initializer(variables))
    show("initial", session.run(variables))
