import tensorflow.compat.v1 as tf

tf.disable_v2_behavior()

x = tf.placeholder(tf.float32, [None, 3])
print(tf.Session().run(x / x.shape[1].value, {x: [[3, 6, 9]]}).tolist())
