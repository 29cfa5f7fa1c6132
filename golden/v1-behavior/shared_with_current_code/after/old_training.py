import tensorflow.compat.v1 as tf
from measures import log_loss

tf.disable_v2_behavior()

x = tf.placeholder(tf.float32, [2])
print(tf.Session().run(log_loss(x), {x: [1, 1]}))
