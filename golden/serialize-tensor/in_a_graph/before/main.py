import tensorflow as tf


def show(payload):
    print(tf.make_ndarray(tf.make_tensor_proto(0).FromString(payload)).tolist())


def with_a_parameter(sess, tensor):
    show(tensor.SerializeToString())


x = tf.constant([1.0, 2.0])
show(x.SerializeToString())
with tf.Session():
    show((x * 2).SerializeToString())
session = tf.Session()
show((x * 3).SerializeToString())
show(session.run(x).SerializeToString())
with_a_parameter(session, x + 1)
