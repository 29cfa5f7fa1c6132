import numpy as np
import tensorflow as tf


def show(label, *values):
    print(label, *("%.4f" % n for value in values for n in np.ravel(value)[:5]))


rng = np.random.RandomState(0)


class Dense:
    def __init__(self, inputs, outputs):
        self.w = tf.Variable(rng.randn(inputs, outputs), dtype=tf.float32)

    def __call__(self, x):
        return tf.tanh(tf.matmul(x, self.w))


class Base:
    def __init__(self, name, sess=None):
        self.name, self.gain = name, 1.0
        self.sess = sess or tf.Session()
        self._add_inputs()
        with tf.variable_scope(name):
            self._add_model(self._x)
        self._cost = tf.reduce_mean(tf.square(self.out - self.y)) * self.gain
        if name == "first":
            self.fit = tf.train.AdamOptimizer(0.1).minimize(self._cost)
        else:
            self.fit = tf.train.GradientDescentOptimizer(0.1).minimize(self._cost)

    @property
    def cost(self):
        return self._cost

    def _add_inputs(self):
        self._x = tf.placeholder(tf.float32, [None, 2])
        self.y = tf.placeholder(tf.float32, [None, 1])
        self.keep = tf.placeholder(tf.float32)

    def feed(self, x, y):
        return {self._x: x, self.y: y, self.keep: 1.0}

    def learn(self, x, y):
        self.gain *= 10
        return self.sess.run([self.cost, self.fit], self.feed(x, y))[0]

    def predict(self, x):
        return self.out.eval({self._x: x, self.keep: 1}, session=self.sess)


class Net(Base):
    def _drop(self, x):
        return tf.nn.dropout(x, self.keep)

    def _add_model(self, x):
        self.layers = [Dense(2, 3), Dense(3, 1)]
        outputs = [x]
        for layer in self.layers:
            outputs.append(self._drop(layer(outputs[-1])))
        self.out = outputs[-1]


def copy_ops(source, target):
    sources = tf.get_collection(tf.GraphKeys.TRAINABLE_VARIABLES, source)
    targets = tf.get_collection(tf.GraphKeys.TRAINABLE_VARIABLES, target)
    ops = []
    for old, new in zip(targets, sources):
        ops.append(old.assign(0.5 * old + 0.5 * new.value()))
    return ops


session = tf.Session()
nets = [Net("first", session), Net("second", session)]
copy = copy_ops("first", "second")
session.run(tf.global_variables_initializer())
for _ in range(2):
    rows = rng.randn(4, 2)
    for net in nets:
        show(net.name, net.learn(rows, rows[:, :1]), net.predict(rows))
    session.run(copy)
