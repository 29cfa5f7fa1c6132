import tensorflow as tf


def joined(parts, axis):
    return tf.concat(axis=axis, values=parts)


x = tf.constant([[1.0, 2.0, 3.0, 4.0]])
a, b = tf.split(axis=1, num_or_size_splits=2, value=x)
c, d = tf.split(axis=len(x.get_shape()) - 1, num_or_size_splits=2, value=joined([b, a], 1), name="halves")
e = tf.concat(axis=(0), values=[tf.concat(axis=1, values=[c, d]) for _ in range(2)], name="rows")
wanted = tf.constant([[0]], tf.int64)
table = tf.ones([5, 2])
sampled = tf.nn.nce_loss(table, tf.zeros([5]), inputs=a, labels=wanted, num_sampled=2, num_classes=5)
loss = tf.nn.sparse_softmax_cross_entropy_with_logits(logits=a * 0, labels=[1])
with tf.Session() as session:
    print(session.run(e).tolist(), session.run(sampled).shape, "%.4f" % session.run(loss)[0])
