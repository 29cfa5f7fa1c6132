import tensorflow as tf

tf.enable_eager_execution()
iterator = tf.data.Dataset.range(1).make_one_shot_iterator()
try:
    while True:
        print(int(iterator.next()))
except StopIteration:
    print("done")
