import tensorflow.compat.v1 as tf

limit = tf.placeholder(tf.int64, [])
iterator = tf.data.make_initializable_iterator(tf.data.Dataset.range(limit), shared_name="numbers")
chained = (tf.data.make_one_shot_iterator(tf.data.Dataset.range(5)
           .skip(3))  # the last two
           .get_next())
either = tf.data.make_one_shot_iterator(tf.data.Dataset.range(7, 9) if limit is not None else None)
with tf.Session() as session:
    session.run(iterator.initializer, {limit: 2})
    print([int(value) for value in session.run([iterator.get_next(), chained, either.get_next()])])
