import tensorflow as tf

tf.compat.v1.disable_eager_execution()
x = tf.placeholder(tf.float32, [None, 2])
print(tf.Session().run(x, {x: [[1, 2]]}).tolist(), x.shape[1].value)
