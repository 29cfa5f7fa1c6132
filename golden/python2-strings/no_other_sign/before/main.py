import tensorflow as tf

word = " end ".strip()
print(word.decode("utf-8"))
print(tf.Session().run(tf.constant("start")).decode("utf-8"))
