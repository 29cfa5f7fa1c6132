import tensorflow.compat.v1 as tf
from tensorflow.compat.v1 import app as application
from tensorflow.compat.v1 import app
run = app.run

tf.app.flags.DEFINE_integer("steps", 3, "")
run(lambda _: print(application.flags.FLAGS.steps))
