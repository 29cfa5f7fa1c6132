import glob

import tensorflow as tf
from tensorflow.contrib import summary
from tensorflow.contrib.tensorboard.plugins import projector

step = tf.train.get_or_create_global_step()
with summary.create_file_writer("logs").as_default():
    with summary.record_summaries_every_n_global_steps(2):
        summary.scalar("twice", tf.cast(step, tf.float32) * 2)
    with summary.always_record_summaries():
        summary.histogram("spread", tf.constant([1.0, 2.0]), family="weights")
        summary.image("picture", tf.zeros([1, 2, 2, 1]), step=7)
    with tf.Session() as session:
        session.run(tf.global_variables_initializer())
        summary.initialize(graph=session.graph)
        for _ in range(3):
            session.run(summary.all_summary_ops())
            session.run(step.assign_add(1))
        session.run(summary.flush())
events = tf.train.summary_iterator(glob.glob("logs/*")[0])
print(sorted((e.step, v.tag, v.simple_value) for e in events for v in e.summary.value))

config = projector.ProjectorConfig()
config.embeddings.add().tensor_name = "words"
projector.visualize_embeddings(tf.summary.FileWriter("view"), config)
print(open("view/projector_config.pbtxt").read())
