import tensorflow as tf
from arrays import show

tf.reset_default_graph()
session = tf.InteractiveSession()
total = tf.Variable(1.5)
total.initializer.run()
total.assign_add(1.0).op.run()
show("total", total.eval())
session.close()
