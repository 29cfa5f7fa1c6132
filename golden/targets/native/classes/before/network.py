import tensorflow as tf


class Network:
    def __init__(self, sess, name, size):
        self.sess = sess
        with tf.variable_scope(name):
            self.state = tf.placeholder(tf.float32, [None, size])
            self.wanted = tf.placeholder(tf.float32, [None, 1])
            self.value = self._layer(self.state, "out")
            self.loss = tf.reduce_mean(tf.squared_difference(self.value, self.wanted))
            self.train = tf.train.RMSPropOptimizer(0.1).minimize(self.loss)

    def _layer(self, x, name):
        w = tf.get_variable(name, [x.shape[1].value, 1], initializer=tf.ones_initializer())
        return tf.matmul(x, w)

    def predict(self, state):
        return self.sess.run(self.value, {self.state: state})
