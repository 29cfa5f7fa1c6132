import tensorflow.compat.v1 as tf

dataset = tf.data.Dataset.range(3)
value = tf.data.make_one_shot_iterator(dataset).get_next()
with tf.Session() as session:
    print(session.run(value), session.run(value))
