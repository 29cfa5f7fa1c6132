import probe
import tensorflow as tf

x, flag = probe.constant("x", [2]), tf.placeholder(tf.bool, [])
branch = tf.cond(flag, lambda: [x * 2], lambda: [-x])
chosen = tf.case([(x[0] > 5, lambda: x), (flag, lambda: x**2)], default=lambda: x * 0)
probe.report([branch, chosen, tf.cond(flag, fn1=lambda: x, fn2=lambda: x + 1)], [x], {flag: True})
