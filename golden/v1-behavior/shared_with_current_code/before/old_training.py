import tensorflow as tf
from measures import log_loss

x = tf.placeholder(tf.float32, [2])
print(tf.Session().run(log_loss(x), {x: [1, 1]}))
