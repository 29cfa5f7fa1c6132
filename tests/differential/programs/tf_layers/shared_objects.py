import probe
import tensorflow as tf

x = probe.constant("x", [2, 3])
projection = tf.layers.Dense(3, name="projection")
with tf.variable_scope("decoder"):
    y = projection.apply(projection(x))
print(projection.scope_name, len(projection.trainable_variables))
probe.report(y, [x], checkpoint=True)
