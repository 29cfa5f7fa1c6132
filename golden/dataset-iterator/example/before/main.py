import tensorflow as tf

dataset = tf.data.Dataset.range(3)
value = dataset.make_one_shot_iterator().get_next()
with tf.Session() as session:
    print(session.run(value), session.run(value))
