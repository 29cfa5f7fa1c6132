import tensorflow as tf


def joined(parts, axis):
    return tf.concat(axis, parts)


x = tf.constant([[1.0, 2.0, 3.0, 4.0]])
a, b = tf.split(1, 2, x)
c, d = tf.split(len(x.get_shape()) - 1, 2, value=joined([b, a], 1), name="halves")
e = tf.concat((0), [tf.concat(1, [c, d]) for _ in range(2)], "rows")
wanted = tf.constant([[0]], tf.int64)
table = tf.ones([5, 2])
sampled = tf.nn.nce_loss(table, tf.zeros([5]), a, wanted, 2, 5)
loss = tf.nn.sparse_softmax_cross_entropy_with_logits(a * 0, [1])
with tf.Session() as session:
    print(session.run(e).tolist(), session.run(sampled).shape, "%.4f" % session.run(loss)[0])
