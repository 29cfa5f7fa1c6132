import tensorflow as tf
from arrays import show

limit = tf.placeholder(tf.int64, [])
train, test = tf.data.Dataset.range(limit).batch(2), tf.data.Dataset.range(7, 9).batch(2)
iterator = tf.data.Iterator.from_structure(train.output_types, train.output_shapes)
batch = iterator.get_next()
with tf.Session() as session:
    for dataset in (train, test):
        session.run(iterator.make_initializer(dataset), {limit: 4})
        show("batch", session.run(batch))
