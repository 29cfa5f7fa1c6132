import tensorflow as tf

limit = tf.placeholder(tf.int64, [])
iterator = tf.data.Dataset.range(limit).make_initializable_iterator(shared_name="numbers")
chained = (tf.data.Dataset.range(5)
           .skip(3)  # the last two
           .make_one_shot_iterator()
           .get_next())
either = (tf.data.Dataset.range(7, 9) if limit is not None else None).make_one_shot_iterator()
with tf.Session() as session:
    session.run(iterator.initializer, {limit: 2})
    print([int(value) for value in session.run([iterator.get_next(), chained, either.get_next()])])
