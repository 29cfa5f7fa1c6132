import tensorflow as tf
import tensorflow.app as application
from tensorflow.app import run

tf.app.flags.DEFINE_integer("steps", 3, "")
run(lambda _: print(application.flags.FLAGS.steps))
