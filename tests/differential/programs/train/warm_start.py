import probe
import tensorflow as tf
from arrays import show

with tf.Graph().as_default(), tf.Session() as session:
    tf.get_variable("pretrained/w", [3])
    probe.fill(session)
    probe.restore_old_checkpoint(session)
weight = tf.get_variable("tuned/w", [3])
tf.train.init_from_checkpoint(probe.CHECKPOINT, {"pretrained/": "tuned/"})
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    show("weight", session.run(weight))
