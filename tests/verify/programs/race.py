import tensorflow.compat.v1 as tf

tf.disable_v2_behavior()
w = tf.Variable([[2.0]], name="w")
slow = tf.matmul(tf.matmul(tf.matmul(w, w), w), w)
slope = tf.gradients(slow, w)[0]
reset = tf.assign(w, [[1.0]])
with tf.control_dependencies([reset]):
    ordered = w + 0.0

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    print(*(value.item() for value in session.run([slow, slope, ordered])))
