import probe
import tensorflow as tf

x = probe.constant("x", [3])
y = x**3 + tf.stop_gradient(x) * x
(first,) = tf.gradients(y, x, grad_ys=tf.constant([1.0, 2.0, 3.0]), colocate_gradients_with_ops=True)
print(tf.gradients(y, tf.constant(1.0)))
probe.report([first, tf.gradients(first, x), tf.hessians(tf.reduce_sum(x**3), x)], gradients=False)
