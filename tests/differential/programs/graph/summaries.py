import glob

import probe
import tensorflow as tf

x = probe.constant("x", [1, 2, 2, 1])
with tf.name_scope("train"):
    tf.summary.scalar("mean value", tf.reduce_mean(x))
    tf.summary.histogram("values", x)
    tf.summary.image("picture", x)
with tf.Session() as session, tf.summary.FileWriter("logs", session.graph) as writer:
    writer.add_summary(session.run(tf.summary.merge_all()), 3)
    writer.add_summary(tf.Summary(value=[tf.Summary.Value(tag="by hand", simple_value=0.5)]), 4)
for event in tf.train.summary_iterator(glob.glob("logs/*")[0]):
    for value in event.summary.value:
        print(event.step, value.tag, value.simple_value, value.histo.num, value.image.width)
