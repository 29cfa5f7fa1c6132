import tempfile

import tensorflow as tf

from network import Network

with tf.Session() as sess:
    online, target = Network(sess, "online", 2), Network(sess, "target", 2)
    pairs = zip(tf.trainable_variables("target"), tf.trainable_variables("online"))
    follow = [old.assign(new) for old, new in list(pairs)]
    saver = tf.train.Saver()
    sess.run(tf.global_variables_initializer())

    for _ in range(3):
        sess.run(online.train, {online.state: [[1, 2]], online.wanted: [[0]]})
    path = saver.save(sess, tempfile.mkdtemp() + "/model")
    sess.run(follow)
    print("%.2f" % target.predict([[1, 1]])[0, 0])
    saver.restore(sess, path)
    print("%.2f" % target.predict([[1, 1]])[0, 0])
    print(*(name for name, _ in tf.train.list_variables(path)))
