import tensorflow as tf
from arrays import show

truth, score = tf.placeholder(tf.int64, [3]), tf.placeholder(tf.float32, [3])
guess = tf.to_int64(score > 0.5)
metrics = [tf.metrics.auc(truth, score), tf.metrics.mean(score), tf.metrics.mean_iou(truth, guess, 2)]
metrics += [metric(truth, guess) for metric in (tf.metrics.accuracy, tf.metrics.precision, tf.metrics.recall)]
values, updates = zip(*metrics)
with tf.Session() as session:
    session.run(tf.local_variables_initializer())
    session.run(updates, {truth: [0, 1, 1], score: [0.2, 0.9, 0.4]})
    session.run(updates, {truth: [0, 0, 1], score: [0.7, 0.1, 0.6]})
    show("metrics", session.run(values))
print([variable.op.name for variable in tf.local_variables()])
