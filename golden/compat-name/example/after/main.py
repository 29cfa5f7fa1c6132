import tensorflow as tf

noise = tf.random.normal([2]) + tf.compat.v1.random_uniform([2])
with tf.GradientTape() as tape, tf.summary.create_file_writer("logs").as_default():
    loss = tf.compat.v1.reduce_sum(noise, keep_dims=True)
