import tensorflow as tf


def show(payload):
    print(tf.make_ndarray(tf.make_tensor_proto(0).FromString(payload)).tolist())


def with_a_parameter(sess, tensor):
    show(tf.make_tensor_proto(sess.run(tensor)).SerializeToString())


x = tf.constant([1.0, 2.0])
show(tf.make_tensor_proto(tf.get_static_value(x)).SerializeToString())
with tf.Session():
    show(tf.make_tensor_proto((x * 2).eval()).SerializeToString())
session = tf.Session()
show(tf.make_tensor_proto(session.run(x * 3)).SerializeToString())
show(tf.make_tensor_proto(session.run(x)).SerializeToString())
with_a_parameter(session, x + 1)
