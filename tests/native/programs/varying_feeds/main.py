import numpy as np
import tensorflow as tf


def show(label, *values):
    print(label, *("%.4f" % n for value in values for n in np.ravel(value)[:5]))


rng = np.random.RandomState(0)


class Tagger:
    def __init__(self, method, uses_marks, clip):
        self.words = tf.placeholder(tf.float32, [2, None, 2])
        self.marks = tf.placeholder(tf.float32, [None, 1])
        self.labels = tf.placeholder(tf.float32, [2, 2])
        self.rate = tf.placeholder(tf.float32, [])
        start = tf.constant_initializer(0.3 * rng.randn(4, 8))
        cell = tf.nn.rnn_cell.MultiRNNCell([tf.nn.rnn_cell.LSTMCell(2, initializer=start)])
        self.first = cell.zero_state(2, tf.float32)
        outputs, self.last = tf.nn.dynamic_rnn(cell, self.words, initial_state=self.first)
        out = outputs[:, -1]
        if uses_marks:
            out = out + self.marks

        def doubled():
            return 2 * out

        self.out = tf.cond(tf.shape(self.words)[1] > 1, doubled, lambda: out)
        self.loss = self.loss()
        if method == "adam":
            optimizer = tf.train.AdamOptimizer(self.rate)
        else:
            optimizer = tf.train.GradientDescentOptimizer(self.rate)
        if clip:
            grads, variables = zip(*optimizer.compute_gradients(self.loss))
            grads, _ = tf.clip_by_global_norm(grads, clip)
            self.train = optimizer.apply_gradients(zip(grads, variables))
        else:
            self.train = optimizer.minimize(self.loss)

    def loss(self):
        return tf.reduce_mean(tf.square(self.out - self.labels))

    def feed(self, words, labels=None, state=None):
        feed = {self.words: words}
        if labels is not None:
            feed.update({self.labels: labels, self.rate: 0.1})
        if state is not None:
            feed[self.first] = state
        return feed


model = Tagger("adam", False, 0.5)
print(model.out.shape, "%s" % model.words.get_shape())
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    state = None
    for steps in 1, 3, 2:
        feed = model.feed(rng.randn(2, steps, 2), rng.randn(2, 2), state)
        loss, state, _ = sess.run([model.loss, model.last, model.train], feed)
        feed = model.feed(np.ones([2, 2, 2]))
        show("step", loss, sess.run(model.out, feed))
    whole = {model.words: np.ones([2, 2, 2])}
    for i, (c, h) in enumerate(model.first):
        whole[c] = state[i].c
        whole[h] = state[i].h
    show("resumed", sess.run(model.out, whole))
