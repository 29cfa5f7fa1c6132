import numpy as np
import tensorflow as tf

ONES = tf.ones_initializer()
pixels = np.arange(8, dtype=np.uint8).reshape(4, 2)
labels = np.arange(4)


def pairs():
    return tf.data.Dataset.from_tensor_slices((pixels, labels))


def scaled(image, label):
    return tf.cast(image, tf.float32), label


class Network:
    def __init__(self, data):
        self.data = data
        self.head = tf.layers.Dense(1, kernel_initializer=ONES)

    def output(self):
        return self.head(self.data)


batched = pairs().map(scaled).repeat().batch(2)
iterator = pairs().skip(1).make_one_shot_iterator()
outputs = [
    tf.layers.dense(batched, 1, kernel_initializer=ONES),
    tf.layers.dense(inputs=iterator, units=1, kernel_initializer=ONES),
    tf.layers.dense(pairs().batch(3).make_one_shot_iterator(), 1, kernel_initializer=ONES),
    Network(pairs().skip(3)).output(),
    tf.layers.flatten(pairs()),
]
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for output in session.run(outputs):
        print(output.dtype, output.tolist())
