import tensorflow.compat.v1 as tf

tf.enable_eager_execution()
iterator = tf.data.make_one_shot_iterator(tf.data.Dataset.range(1))
try:
    while True:
        print(int(iterator.next()))
except StopIteration:
    print("done")
