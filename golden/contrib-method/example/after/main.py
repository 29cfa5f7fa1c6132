import tensorflow as tf

numbers = tf.contrib.data.Dataset.range(3)
squares = numbers.map(tf.square, num_parallel_calls=2).prefetch(8)
density = tf.contrib.distributions.Normal(mu=0.0, sigma=2.0).log_prob(1.0)
with tf.Session() as session:
    print(session.run(squares.batch(3).make_one_shot_iterator().get_next()))
    print("%.3f" % session.run(density))
