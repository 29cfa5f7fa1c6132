import tensorflow as tf
from arrays import fixed, show

table = tf.get_variable("table", initializer=fixed("table", [4, 2]))
ids = tf.placeholder(tf.int32, [None])
step = tf.train.AdamOptimizer(0.1).minimize(tf.nn.l2_loss(tf.nn.embedding_lookup(table, ids)))
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for batch in ([0, 0, 1], [2], [1]):
        session.run(step, {ids: batch})
    show("table", session.run(table))
