import numpy as np
import scipy.stats
import tensorflow as tf


class Pool:
    def map(self, function, num_threads, output_buffer_size):
        return function(num_threads + output_buffer_size)


with tf.Session() as session:
    print(Pool().map(abs, num_threads=2, output_buffer_size=3))
    print(scipy.stats.norm(0, 1).pdf(0.5), np.ones(3).std())
    draws = tf.contrib.distributions.Normal(0.0, 1.0).sample(5)
    print(session.run(draws).std(), draws.eval().std())
