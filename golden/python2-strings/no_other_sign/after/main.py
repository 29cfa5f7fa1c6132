import tensorflow as tf
from tf_legacy import python2

word = " end ".strip()
print(python2.decode(word, "utf-8"))
print(tf.Session().run(tf.constant("start")).decode("utf-8"))
