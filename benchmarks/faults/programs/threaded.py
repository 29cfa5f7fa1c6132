"""A thread prepares the batches, and a log file has the result."""
import logging
import queue
import threading

import numpy as np
import tensorflow as tf

log = logging.getLogger("training")
log.addHandler(logging.FileHandler("training.log"))
log.setLevel(logging.INFO)
np.random.seed(0)
tf.set_random_seed(0)
batches = queue.Queue()


def prepare():
    for index in range(5):
        raw = np.random.randint(0, 50, (4, 4))
        batches.put((raw - raw.mean(axis=0)) / (raw.std(axis=0) + 1e-3) + index // 3)


worker = threading.Thread(target=prepare)
worker.start()
worker.join()

x = tf.placeholder(tf.float32, [4, 4])
loss = tf.reduce_mean(tf.abs(tf.layers.dense(x, 4, activation=tf.nn.elu) - 0.3))
train = tf.train.FtrlOptimizer(0.2, l2_regularization_strength=0.1).minimize(loss)
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    while not batches.empty():
        log.info("loss %.4f", session.run([loss, train], {x: batches.get()})[0])
