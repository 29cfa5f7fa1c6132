# interpreter: TFCODEMOD_TF012_PYTHON
import tensorflow as tf
from arrays import fixed, show

bias = tf.get_variable("bias", initializer=tf.zeros_initializer([3]))
step = tf.train.GradientDescentOptimizer(0.1).minimize(tf.nn.l2_loss(bias - fixed("goal", [3])))
tf.scalar_summary("average", tf.reduce_mean(bias))
tf.histogram_summary("spread", bias)
with tf.Session() as session:
    session.run(tf.initialize_all_variables())
    session.run(step)
    summary = tf.Summary.FromString(session.run(tf.merge_all_summaries()))
    writer = tf.train.SummaryWriter("logs", session.graph)
    writer.add_summary(summary, 1)
    writer.close()
for value in summary.value:
    show(value.tag, value.simple_value or value.histo.sum)
