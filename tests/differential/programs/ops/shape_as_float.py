import tensorflow as tf

x = tf.placeholder(tf.int32, [2, 3])
sizes = tf.shape(x, out_type=tf.float32) / tf.size(x, out_type="float32")
print(tf.Session().run(sizes, {x: [[1, 2, 3], [4, 5, 6]]}))
