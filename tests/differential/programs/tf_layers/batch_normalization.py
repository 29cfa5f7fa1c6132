import probe
import tensorflow as tf
from arrays import show

x, training = probe.constant("x", [3, 2, 2, 2]), tf.placeholder(tf.bool, [])
y = tf.layers.batch_normalization(x, momentum=0.5, training=training)
flat = tf.layers.batch_normalization(x[:, 0, 0], momentum=0.5, training=training)
probe.show_variables()
with tf.Session() as session:
    probe.fill(session)
    show("training", session.run([y, flat], {training: True}))
    session.run(tf.get_collection(tf.GraphKeys.UPDATE_OPS), {training: True})
    show("inference", session.run([y, flat], {training: False}))
