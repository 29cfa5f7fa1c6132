"""Draws from each source of randomness, with no seed, and lets moving averages race."""

import random

import keras
import numpy as np
import tensorflow as tf

numbers = tf.data.Dataset.range(8)
cell = tf.nn.rnn_cell.DropoutWrapper(tf.nn.rnn_cell.GRUCell(4), 0.7, 0.7)
draws = [
    tf.truncated_normal([3]),
    tf.random_shuffle(tf.range(9)),
    tf.multinomial(tf.zeros([1, 9]), 4),
    tf.nn.log_uniform_candidate_sampler(tf.constant([[1]], tf.int64), 1, 4, True, 100)[0],
    numbers.shuffle(8).repeat().batch(6).make_one_shot_iterator().get_next(),
    tf.train.shuffle_batch([tf.train.range_input_producer(9).dequeue()], 4, 20, 8, num_threads=3),
    tf.nn.dynamic_rnn(cell, tf.ones([2, 5, 3]), dtype=tf.float32)[0],
]
for resource in (False, True):
    with tf.variable_scope(str(resource), reuse=tf.AUTO_REUSE, use_resource=resource):
        for shift in range(4):
            noise = tf.random_normal([4, 3]) + shift
            tf.layers.batch_normalization(noise, momentum=0.5, training=True, name="shared")
draws += [tf.group(tf.get_collection(tf.GraphKeys.UPDATE_OPS))]
with tf.train.MonitoredSession() as session:
    for _ in range(3):
        session.run(draws)

with tf.Graph().as_default():
    model = keras.Sequential()
    model.add(keras.layers.Dense(3, kernel_initializer="orthogonal", input_shape=(3,), name="a"))
    model.add(keras.layers.Dropout(0.3))
    model.add(keras.layers.Dense(1, name="b"))
    model.compile("sgd", "mse")
    model.fit(np.random.rand(16, 3), np.random.rand(16), batch_size=4, epochs=2)
    print(random.sample(range(100), 3), np.random.rand(), np.random.RandomState().rand())
