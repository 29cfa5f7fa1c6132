import tensorflow as tf
from arrays import show

x = tf.placeholder(tf.float32, [])
with tf.control_dependencies([tf.assert_positive(x)]):
    y = tf.check_numerics(tf.log(x - 1), "log")
with tf.Session() as session:
    for value in (3.0, -1.0, 0.5):
        try:
            show("log", session.run(tf.Print(y, [x]), {x: value}))
        except tf.errors.InvalidArgumentError:
            print("refused", value)
