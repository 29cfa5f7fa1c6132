import tensorflow as tf
from arrays import show

weight = tf.Variable(1.0, name="weight")
average = tf.train.ExponentialMovingAverage(0.9, num_updates=3)
doubled = tf.multiply(weight, 2.0, name="doubled")
update = average.apply([weight, doubled])
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    session.run(weight.assign(3.0))
    session.run(update)
    show("averages", session.run([average.average(weight), average.average(doubled)]))
print(sorted(average.variables_to_restore()))
