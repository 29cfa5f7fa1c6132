import tensorflow as tf
from arrays import show

x, scale = tf.placeholder("float", [None, 2], "x"), tf.placeholder_with_default(2.0, [])
sparse = tf.sparse_placeholder(tf.float32)
y = tf.multiply(x, scale, name="y")
with tf.Session(config=tf.ConfigProto(allow_soft_placement=True)) as session:
    show("named", session.run({"y": "y:0", "shape": tf.shape(y)}, {"x:0": [[1, 2]]}))
    show("overridden", session.run(y + 1, {y: [[5, 6]]}))
    show("sparse", session.run(tf.sparse_reduce_sum(sparse), {sparse: tf.SparseTensorValue([[0]], [3.0], [2])}))
