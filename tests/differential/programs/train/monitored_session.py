import tensorflow as tf
from arrays import show

class Report(tf.train.SessionRunHook):
    def before_run(self, context):
        return tf.train.SessionRunArgs(rate)

    def after_run(self, context, values):
        show("rate", values.results)


step, rate = tf.train.create_global_step(), tf.constant(0.25)
train = tf.train.GradientDescentOptimizer(rate).minimize(tf.Variable(2.0, name="w") ** 2, step)
hooks = [Report(), tf.train.StopAtStepHook(last_step=3)]
with tf.train.MonitoredTrainingSession(checkpoint_dir="run", hooks=hooks) as session:
    while not session.should_stop():
        session.run(train)
show("saved", tf.train.load_variable("run", "w"))
