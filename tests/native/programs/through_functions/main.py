import numpy as np
import tensorflow as tf


def show(label, *values):
    print(label, *("%.4f" % n for value in values for n in np.ravel(value)[:5]))


rng = np.random.RandomState(0)


def inputs():
    x = tf.placeholder(tf.float32, [None, 2])
    y = tf.placeholder(tf.float32, [None, 1])
    return x, y


def network(x, y):
    w = tf.get_variable("w", initializer=np.float32([[0.5], [-0.5]]))
    guess = tf.matmul(x, w)
    return guess, tf.reduce_mean(tf.square(guess - y))


def training(loss, rate):
    step = tf.Variable(0, trainable=False)
    decayed = tf.train.exponential_decay(rate, step, 2, 0.5)
    return tf.train.AdamOptimizer(decayed).minimize(loss, global_step=step)


def fill(x, y):
    rows = rng.randn(4, 2)
    return {x: rows, y: rows.sum(1, keepdims=True)}


def evaluate(sess, guess, x):
    show("guess", sess.run(guess, {x: [[1, 1]]}))


def autoencoder(size):
    x = tf.placeholder(tf.float32, [None, size])
    w = tf.Variable(rng.randn(size, 2), dtype=tf.float32)
    code = tf.tanh(tf.matmul(x, w))
    cost = tf.reduce_sum(tf.square(tf.matmul(code, w, transpose_b=True) - x))
    return {"x": x, "code": code, "cost": cost, "w": w, "twice": 2 * cost}


def main(rate):
    with tf.Graph().as_default():
        x, y = inputs()
        guess, loss = network(x, y)
        train_op = training(loss, rate)
        sess = tf.Session()
        sess.run(tf.global_variables_initializer())
        for _ in range(3):
            _, value = sess.run([train_op, loss], feed_dict=fill(x, y))
            show("loss", value)
            evaluate(sess, guess, x)


def second():
    tf.reset_default_graph()
    model = autoencoder(3)
    fit = tf.train.RMSPropOptimizer(0.1).minimize(model["cost"])
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        data = rng.randn(4, 3)
        sess.run(fit, {model["x"]: data})
        show("record", *sess.run([model["code"], model["twice"], model["w"]], {model["x"]: data}))


if __name__ == "__main__":
    for rate in (0.1, 0.3):
        main(rate)
    second()
